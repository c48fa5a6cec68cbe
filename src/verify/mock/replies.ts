import type { JsonObject, JsonValue } from "../../base/json.js";
import type { AttachmentKind } from "../../extension/features.js";
import { CORE_OBJECT_NAMES, CORE_OBJECTS, objectsIn, pathTo } from "../../mcp/core-objects.js";
import { CORE_REQUESTS } from "../../mcp/core-requests.js";
import { resultMembersOf } from "../../mcp/revisions/revision.js";
import { asObject } from "../../schema/example.js";
import { withValue } from "../attachments.js";
import { extendsCacheableResult } from "../values.js";
import type { MockExchange } from "./exchange.js";
import type { Samples, ServerData } from "./samples.js";

/** How the mock treats a request. */
export type Behavior =
  | "correct"
  | "no-data"
  | "unknown-fields"
  | "unknown-method"
  | "own-error"
  | `missing-${AttachmentKind | "required"}`
  | `invalid-${ServerData["kind"]}`;

/** The extension's part in an answer. */
export interface Reply {
  behavior?: Behavior;
  /** What `behavior` changed, by the names that a row's `about` may use. */
  changed?: string[];
  data: Array<{ source: ServerData; value: JsonValue; isValid: boolean }>;
  /** These take the place of those in `data`. */
  notifications?: JsonObject[];
  /** The result that `data` goes on, in place of the core protocol's example. */
  result?: JsonObject;
  /** These replace members of the result. */
  members?: JsonObject;
  error?: JsonObject;
}

/** Undefined for a method that the mock does not serve. */
export function resultFor(
  { method, revision }: MockExchange,
  { data, result: given, members }: Reply,
  { tool }: Samples,
): JsonObject | undefined {
  const own = data.find(({ source }) => source.kind === "result");
  const isCore = CORE_REQUESTS.has(method) && revision.methods.has(method);
  if (!own && !members && !isCore) return undefined;
  const isCacheable = own && extendsCacheableResult(own.source.nodes, revision);
  const result = {
    ...resultMembersOf(revision, isCacheable ? undefined : method),
    ...structuredClone(given ?? exampleResultOf(method)),
    ...structuredClone(asObject(own?.value)),
  };
  if (!given) for (const listed of objectsIn(result, method, "Tool")) listed.name = tool;
  for (const { source, value } of data) {
    const { kind, name, on } = source;
    if (kind !== "meta" && kind !== "member") continue;
    for (const holder of on ? objectsIn(result, method, on) : [result]) {
      Object.assign(holder, withValue(holder, { kind, name }, value));
    }
  }
  return { ...result, ...members };
}

/** A core result, with one of the objects that it can have. */
function exampleResultOf(method: string): JsonObject {
  const lists = CORE_OBJECT_NAMES.flatMap((object) => {
    const [list, member] = pathTo(object, method) ?? [];
    const { example } = CORE_OBJECTS[object];
    // Only a prompt's message has its object in a member.
    return list ? [[list, [member ? { role: "user", [member]: example } : example]]] : [];
  });
  return { ...CORE_REQUESTS.get(method)?.result, ...Object.fromEntries(lists) };
}

export function notificationsOf({ data, notifications }: Reply): JsonObject[] {
  return (
    notifications ??
    data
      .filter(({ source }) => source.kind === "notification")
      .map(({ source, value }) => ({ method: source.name, params: value }))
  );
}
