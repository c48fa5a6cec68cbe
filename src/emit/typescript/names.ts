import type { FeatureKind } from "../../extension/feature-kinds.js";

const CLIENT_MEMBERS = ["id", "setup", "negotiation", "metaOf", "messageMetaOf", "errorOf"];

export function nameProblem(kind: FeatureKind, name: string): string | undefined {
  if (name in Object.prototype) return "every JavaScript object has a member of that name";
  // Only a method becomes a member of the client.
  if (kind !== "method") return undefined;
  if (name === "then") return "JavaScript would take the client for a promise";
  return CLIENT_MEMBERS.includes(name)
    ? "the client extension has a member of that name"
    : undefined;
}
