import type { JsonObject, JsonValue } from "../../base/json.js";
import { toJson } from "../../extension/document/json-node.js";
import { type MessageDefinition, ownMessagesOf } from "../../extension/schema.js";
import { CORE_REQUESTS } from "../../mcp/core-requests.js";
import { APPS_METHODS } from "../../mcp/methods.js";
import { asObject } from "../../schema/example.js";
import { propertyAt } from "../../schema/structure.js";
import { HARMLESS_TOOL } from "../file/format.js";
import { carriersOf, type TestPlan } from "../plan.js";
import type { SchemaValues } from "../values.js";

/** A request that generic checks send under each declaration. */
export interface Probe {
  method: string;
  params: JsonObject;
  /** Undefined for a core request. */
  definition?: MessageDefinition;
  /** Why it cannot be sent. */
  obstacle?: string;
}

/** The extension's requests to a server. Those of MCP Apps pass between a view and its host. */
export function ownMessagesFor(
  plan: TestPlan,
  kind: MessageDefinition["kind"],
): MessageDefinition[] {
  return ownMessagesOf(plan.schema).filter(
    (message) => message.kind === kind && !APPS_METHODS.includes(message.method),
  );
}

/** The extension's own requests, the core ones that carry its `_meta`, and those of tools. */
export function planProbes(plan: TestPlan, values: SchemaValues): Probe[] {
  const entries = new Map(Object.entries(plan.checks?.methods ?? {}));
  const requests = ownMessagesFor(plan, "request");
  const documented = requests.length > 0 ? readDocumentedParams(plan) : [];

  const own = requests.map((definition): Probe => {
    const { method, node } = definition;
    const nodes = propertyAt([node], "params");
    const smallest = asObject(values.examples.minimal(nodes));
    const fits = (params: JsonObject) =>
      [params, { ...params, _meta: smallest._meta ?? {} }].some((form) =>
        values.examples.fits(nodes, form),
      );
    const candidates = [
      ...documented.flatMap((example) => (example.method === method ? example.params : [])),
      smallest,
    ];
    const params = entries.get(method)?.params ?? candidates.map(withoutMeta).find(fits);
    return { method, definition, ...sendable(method, params) };
  });

  const carriers = carriersOf(plan);
  const forTools = plan.tools.has(HARMLESS_TOOL) || plan.rows.length > 0;
  const core = [...new Set([...carriers, ...(forTools ? ["tools/list", "tools/call"] : [])])].map(
    (method): Probe => {
      // The others name a prompt or a resource, which differs from server to server.
      const needsNothing = Object.keys(CORE_REQUESTS.get(method)?.params ?? {}).length === 0;
      const usual = needsNothing || method === "tools/call" ? {} : undefined;
      return { method, ...sendable(method, entries.get(method)?.params ?? usual) };
    },
  );
  return [...own, ...core];

  function sendable(method: string, params: JsonObject | undefined) {
    const skip = entries.get(method)?.skip;
    const lack = params ? undefined : "Give it `params` under `methods` in the checks file.";
    const reason = skip ?? lack;
    return { params: params ?? {}, obstacle: reason && `\`${method}\` was not sent. ${reason}` };
  }
}

function readDocumentedParams({ extension }: TestPlan) {
  return extension.specFiles
    .flatMap(({ messages }) => messages)
    .flatMap(({ method, params }) => (params ? { method, params: asObject(toJson(params)) } : []));
}

function withoutMeta(params: JsonValue): JsonObject {
  const { _meta, ...rest } = asObject(params);
  return rest;
}
