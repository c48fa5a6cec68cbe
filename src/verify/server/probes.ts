import type { JsonObject, JsonValue } from "../../base/json.js";
import { toJson } from "../../extension/document/json-node.js";
import { type Features, featuresOf, type MethodFeature } from "../../extension/features.js";
import { CORE_REQUESTS } from "../../mcp/core-requests.js";
import { APPS_METHODS } from "../../mcp/methods.js";
import { asObject } from "../../schema/example.js";
import { propertyAt } from "../../schema/structure.js";
import { coreRequestsOf, subjectsOf } from "../features.js";
import { HARMLESS_TOOL } from "../file/format.js";
import type { TestPlan } from "../plan.js";
import type { SchemaValues } from "../values.js";

/** A request that generic checks send under each declaration. */
export interface Probe {
  method: string;
  params: JsonObject;
  /** Undefined for a core request. */
  feature?: MethodFeature;
  /** Why it cannot be sent. */
  obstacle?: string;
}

/** The extension's messages to or from a server. Those of MCP Apps pass between a view and its host. */
export function ownMessagesFor<Kind extends "method" | "notification">(
  { schema }: TestPlan,
  kind: Kind,
): Features[Kind][] {
  return featuresOf(schema, kind).filter(({ carrier }) => !APPS_METHODS.includes(carrier.method));
}

/** What a row's `about` may call it. */
export function subjectsOfProbe({ method, feature }: Pick<Probe, "method" | "feature">): string[] {
  return feature ? subjectsOf(feature) : [method];
}

/** The extension's own requests, the core ones that carry its `_meta`, and those of tools. */
export function planProbes(plan: TestPlan, values: SchemaValues): Probe[] {
  const entries = new Map(Object.entries(plan.checks?.methods ?? {}));
  const requests = ownMessagesFor(plan, "method");
  const documented = requests.length > 0 ? readDocumentedParams(plan) : [];

  const own = requests.map((feature): Probe => {
    const { method, node } = feature.definition;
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
    return { method, feature, ...sendable(method, params) };
  });

  const carriers = coreRequestsOf(plan);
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
