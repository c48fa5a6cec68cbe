import { isJsonObject, type JsonObject } from "../base/json.js";
import { isFatal } from "../extension/schema.js";
import { objectsIn } from "../mcp/core-objects.js";
import { loadSchema } from "../schema/load/load.js";
import type { SchemaNode } from "../schema/load/node.js";
import { canonical } from "../schema/values.js";
import type { SentRequest } from "./server/driver.js";
import type { SchemaValues } from "./values.js";
import { memberOf, resultOf } from "./wire/exchange.js";

interface LoadedOutputSchema {
  /** Undefined if no result can be held to it. */
  root?: SchemaNode;
  /** Why it cannot be used, or not all of it. Completes "The `outputSchema` …". */
  obstacle?: string;
}

/**
 * Holds tools to the `outputSchema` that the server listed for the same declaration: a server may
 * list another one while the extension is active.
 */
export class OutputSchemas {
  readonly #listed = new Map<string, JsonObject>();
  readonly #loaded = new Map<JsonObject, LoadedOutputSchema>();

  constructor(
    log: readonly SentRequest[],
    private readonly values: SchemaValues,
  ) {
    for (const sent of log.filter(({ method }) => method === "tools/list")) {
      for (const { name = null, outputSchema } of objectsIn(resultOf(sent), sent.method, "Tool")) {
        if (!isJsonObject(outputSchema)) continue;
        this.#listed.set(canonical([sent.declaration.capabilities, name]), outputSchema);
      }
    }
  }

  /** Completes "The result of `tools/call` …". */
  problemOf(sent: SentRequest): string | undefined {
    const { name, schema } = this.#find(sent) ?? {};
    if (!schema) return undefined;
    const structuredContent = resultOf(sent)?.structuredContent;
    if (structuredContent === undefined) {
      return `has no \`structuredContent\`, although \`${name}\` has an \`outputSchema\``;
    }
    const { root } = this.#load(schema);
    const problem = root && this.values.problemOf([root], structuredContent);
    return problem && `does not match the \`outputSchema\` of \`${name}\`: ${problem}`;
  }

  /** Why the result could not be held to all of its tool's schema, as a sentence. */
  gapOf(sent: SentRequest): string | undefined {
    const { name, schema } = this.#find(sent) ?? {};
    const obstacle = schema && this.#load(schema).obstacle;
    return obstacle && `The \`outputSchema\` of \`${name}\` ${obstacle}`;
  }

  /** Only a tool's final result without `isError` has to match. */
  #find(sent: SentRequest) {
    const { isError, resultType = "complete" } = resultOf(sent) ?? {};
    if (sent.method !== "tools/call" || isError || resultType !== "complete") return undefined;
    const name = memberOf(sent.request, "params", "name") ?? null;
    return { name, schema: this.#listed.get(canonical([sent.declaration.capabilities, name])) };
  }

  /** Another file is never opened. */
  #load(schema: JsonObject): LoadedOutputSchema {
    let loaded = this.#loaded.get(schema);
    if (!loaded) {
      const { root, faults } = loadSchema({ name: "output.json", text: JSON.stringify(schema) });
      const fatal = faults.find(isFatal);
      const remote = faults.find(({ kind }) => kind === "remote");
      loaded = fatal
        ? { obstacle: `was not used, because of \`#${fatal.pointer}\`: ${fatal.message.text}` }
        : {
            root,
            obstacle:
              remote && `was used without \`#${remote.pointer}\`, which leads to another file.`,
          };
      this.#loaded.set(schema, loaded);
    }
    return loaded;
  }
}
