import type { JsonObject } from "../../base/json.js";
import type { MethodFeature } from "../../extension/features.js";
import { CORE_REQUESTS } from "../../mcp/core-requests.js";
import { causesOf, coreRequestsOf, subjectsOf } from "../features.js";
import { HARMLESS_TOOL } from "../file/format.js";
import { findParams, obstacleTo, ownMessagesFor } from "../own-messages.js";
import type { TestPlan } from "../plan.js";
import type { SchemaValues } from "../values.js";
import { LISTINGS } from "./browse.js";

/** A request that generic checks send under each declaration. */
export interface Probe {
  method: string;
  params: JsonObject;
  /** Undefined for a core request. */
  feature?: MethodFeature;
  /** For a tool call that is to cause a notification or a value: the tool's role, from `causesOf`. */
  causes?: string;
  /** It is sent for the first resource or prompt that the server lists. */
  needsTarget?: boolean;
  /** Why it cannot be sent. */
  obstacle?: string;
}

/** What a row's `about` may call it. */
export function subjectsOfProbe({ method, feature }: Pick<Probe, "method" | "feature">): string[] {
  return feature ? subjectsOf(feature) : [method];
}

/** The extension's own requests, the core ones that carry its data, and those of tools. */
export function planProbes(plan: TestPlan, values: SchemaValues): Probe[] {
  const own = ownMessagesFor(plan, "method", "client").map((feature): Probe => {
    const { definition } = feature;
    return { feature, ...sendable(definition.method, findParams(plan, values, definition)) };
  });

  const carriers = coreRequestsOf(plan);
  const forTools = plan.tools.has(HARMLESS_TOOL) || plan.rows.length > 0;
  const core = [...new Set([...carriers, ...(forTools ? ["tools/list", "tools/call"] : [])])].map(
    (method): Probe => {
      const given = plan.checks?.methods?.[method]?.params;
      const needed = Object.keys(CORE_REQUESTS.get(method)?.params ?? {});
      if (LISTINGS.has(method) && !needed.every((name) => given?.[name] !== undefined)) {
        return { ...sendable(method, given ?? {}), needsTarget: true };
      }
      // The others name something that differs from server to server.
      const usual = needed.length === 0 || method === "tools/call" ? {} : undefined;
      return sendable(method, given ?? usual);
    },
  );
  const causing = causesOf(plan.schema)
    .filter((role) => plan.tools.has(role))
    .map((causes): Probe => ({ ...sendable("tools/call", {}), causes }));
  return [...own, ...core, ...causing];

  function sendable(method: string, params: JsonObject | undefined): Probe {
    return { method, params: params ?? {}, obstacle: obstacleTo(plan, method, params) };
  }
}
