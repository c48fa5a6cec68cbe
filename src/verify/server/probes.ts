import type { JsonObject } from "../../base/json.js";
import type { MethodFeature } from "../../extension/features.js";
import { CORE_REQUESTS } from "../../mcp/core-requests.js";
import { coreRequestsOf, subjectsOf } from "../features.js";
import { HARMLESS_TOOL } from "../file/format.js";
import { findParams, obstacleTo, ownMessagesFor } from "../own-messages.js";
import type { TestPlan } from "../plan.js";
import type { SchemaValues } from "../values.js";

/** A request that generic checks send under each declaration. */
export interface Probe {
  method: string;
  params: JsonObject;
  /** Undefined for a core request. */
  feature?: MethodFeature;
  /** For a tool call that is to cause a notification: its method, which is also the tool's role. */
  causes?: string;
  /** Why it cannot be sent. */
  obstacle?: string;
}

/** What a row's `about` may call it. */
export function subjectsOfProbe({ method, feature }: Pick<Probe, "method" | "feature">): string[] {
  return feature ? subjectsOf(feature) : [method];
}

/** The extension's own requests, the core ones that carry its `_meta`, and those of tools. */
export function planProbes(plan: TestPlan, values: SchemaValues): Probe[] {
  const own = ownMessagesFor(plan, "method", "client").map((feature): Probe => {
    const { definition } = feature;
    return { feature, ...sendable(definition.method, findParams(plan, values, definition)) };
  });

  const carriers = coreRequestsOf(plan);
  const forTools = plan.tools.has(HARMLESS_TOOL) || plan.rows.length > 0;
  const core = [...new Set([...carriers, ...(forTools ? ["tools/list", "tools/call"] : [])])].map(
    (method): Probe => {
      // The others name a prompt or a resource, which differs from server to server.
      const needsNothing = Object.keys(CORE_REQUESTS.get(method)?.params ?? {}).length === 0;
      const usual = needsNothing || method === "tools/call" ? {} : undefined;
      return sendable(method, plan.checks?.methods?.[method]?.params ?? usual);
    },
  );
  const notifying = ownMessagesFor(plan, "notification", "server")
    .filter(({ carrier }) => plan.tools.has(carrier.method))
    .map(({ carrier }): Probe => ({ ...sendable("tools/call", {}), causes: carrier.method }));
  return [...own, ...core, ...notifying];

  function sendable(method: string, params: JsonObject | undefined): Probe {
    return { method, params: params ?? {}, obstacle: obstacleTo(plan, method, params) };
  }
}
