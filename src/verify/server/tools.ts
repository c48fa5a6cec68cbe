import type { JsonObject, JsonValue } from "../../base/json.js";
import { objectsIn } from "../../mcp/core-objects.js";
import { MISSING_CAPABILITY } from "../../mcp/error-codes.js";
import { asObject } from "../../schema/example.js";
import { HARMLESS_TOOL } from "../file/format.js";
import type { TestPlan } from "../plan.js";
import { notObserved, type Observation } from "../results.js";
import { errorCodeOf, memberOf, resultOf } from "../wire/exchange.js";
import { argumentHeadersOf } from "../wire/headers.js";
import type { Driver } from "./driver.js";
import { pagesFrom } from "./pages.js";

export interface ToolCall {
  params: JsonObject;
  headers: Record<string, string>;
}

/** Turns a role or a name into a call, and never into one of a tool that nobody named. */
export class ToolResolver {
  readonly #listed = new Map<JsonValue | undefined, JsonValue>();

  constructor(
    private readonly plan: TestPlan,
    private readonly driver: Driver,
  ) {}

  /** Why a role cannot be called on any server. */
  unnamed(role: string): Observation | undefined {
    if (this.#nameOf(role) !== undefined) return undefined;
    const { description, invalidArgumentsFor } = this.plan.tools.get(role) ?? {};
    const needed = invalidArgumentsFor ?? role;
    const what = invalidArgumentsFor || !description ? "" : ` ${description}`;
    return notObserved(`It needs a tool: ${flagFor(needed)}.${what}`);
  }

  /** The call, or why there can be none. With `mayBeUnlisted`, the server need not have the tool. */
  async prepare(
    role: string,
    ownArguments?: JsonObject,
    mayBeUnlisted = false,
  ): Promise<ToolCall | Observation> {
    const unnamed = this.unnamed(role);
    if (unnamed) return unnamed;
    const name = this.#nameOf(role) ?? role;
    const entry = this.plan.tools.get(role);
    const tool = await this.#find(name);
    if (tool === undefined && !mayBeUnlisted) {
      const fix = entry ? ` Name another with ${flagFor(entry.invalidArgumentsFor ?? role)}.` : "";
      return { outcome: "blocked", message: `The server has no tool \`${name}\`.${fix}` };
    }
    const schema = memberOf(tool, "inputSchema");
    const usual = entry?.invalidArgumentsFor ? invalidArguments(schema) : (entry?.arguments ?? {});
    const args = ownArguments ?? usual;
    if (!args) {
      const message = `\`${name}\` has no arguments that could be invalid. Name a tool with ${flagFor(role)}.`;
      return notObserved(message);
    }
    const headers = this.driver.revision.http.routingHeaders ? argumentHeadersOf(schema, args) : {};
    return { params: { name, arguments: args }, headers };
  }

  #nameOf(role: string): string | undefined {
    const entry = this.plan.tools.get(role);
    if (!entry) return role === HARMLESS_TOOL ? undefined : role;
    const { name, invalidArgumentsFor: other } = entry;
    return other === undefined ? name : this.plan.tools.get(other)?.name;
  }

  /** A miss is not remembered, since the list may depend on what the client declares. */
  async #find(name: string): Promise<JsonValue | undefined> {
    if (this.#listed.has(name)) return this.#listed.get(name);
    for await (const listing of pagesFrom(this.driver, await this.driver.request("tools/list"))) {
      // A server that will not show its tools to this client may still have that one.
      const isHidden = errorCodeOf(listing) === MISSING_CAPABILITY;
      if (listing.method !== "tools/list" || isHidden || !listing.response) return {};
      listing.isAuxiliary = true;
      for (const tool of objectsIn(resultOf(listing), "tools/list", "Tool")) {
        this.#listed.set(tool.name, tool);
      }
      if (this.#listed.has(name)) break;
    }
    return this.#listed.get(name);
  }
}

function flagFor(role: string): string {
  return role === HARMLESS_TOOL ? "`--tool NAME`" : `\`--tool ${role}=NAME\``;
}

/** An argument of the wrong type. */
function invalidArguments(schema: JsonValue | undefined): JsonObject | undefined {
  const typed = Object.entries(asObject(memberOf(schema, "properties"))).find(
    ([, property]) => typeof memberOf(property, "type") === "string",
  );
  return typed && { [typed[0]]: memberOf(typed[1], "type") === "array" ? "wrong" : ["wrong"] };
}
