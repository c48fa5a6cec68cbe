import { isJsonObject, type JsonObject } from "../base/json.js";
import { isFatal } from "../extension/schema.js";
import { objectsIn } from "../mcp/core-objects.js";
import { loadSchema } from "../schema/load/load.js";
import type { SchemaNode } from "../schema/load/node.js";
import { canonical } from "../schema/values.js";
import type { SentRequest } from "./server/driver.js";
import type { SchemaValues } from "./values.js";
import { memberOf, resultOf } from "./wire/exchange.js";

/**
 * Holds tools to the `outputSchema` that the server listed for the same declaration: a server may
 * list another one while the extension is active.
 */
export class OutputSchemas {
  readonly #listed = new Map<string, JsonObject>();
  readonly #loaded = new Map<JsonObject, SchemaNode | undefined>();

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
    const { isError, resultType = "complete", structuredContent } = resultOf(sent) ?? {};
    if (sent.method !== "tools/call" || isError || resultType !== "complete") return undefined;
    const name = memberOf(sent.request, "params", "name") ?? null;
    const schema = this.#listed.get(canonical([sent.declaration.capabilities, name]));
    if (!schema) return undefined;
    if (structuredContent === undefined) {
      return `has no \`structuredContent\`, although \`${name}\` has an \`outputSchema\``;
    }
    const node = this.#load(schema);
    const problem = node && this.values.problemOf([node], structuredContent);
    return problem && `does not match the \`outputSchema\` of \`${name}\`: ${problem}`;
  }

  /** Undefined if it is invalid or refers to another file, which is never opened. */
  #load(schema: JsonObject): SchemaNode | undefined {
    if (!this.#loaded.has(schema)) {
      const { root, faults } = loadSchema({ name: "output.json", text: JSON.stringify(schema) });
      this.#loaded.set(schema, faults.some(isFatal) ? undefined : root);
    }
    return this.#loaded.get(schema);
  }
}
