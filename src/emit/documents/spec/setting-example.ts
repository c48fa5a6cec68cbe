import type { JsonObject } from "../../../base/json.js";
import type { Peer } from "../../../mcp/peers.js";
import { envelopeOf, type Revision, resultMembersOf } from "../../../mcp/revisions/revision.js";

/** The message in which a peer declares its capabilities, without `jsonrpc` and `id`. */
export function declaringMessage(
  sender: Peer,
  capabilities: JsonObject,
  revision: Revision,
): JsonObject {
  const { capabilitiesMethod: method, date, hasHandshake } = revision;
  if (hasHandshake) {
    const info = { name: `example-${sender}`, version: "0.1.0" };
    const content = { protocolVersion: date, capabilities, [`${sender}Info`]: info };
    return sender === "client" ? { method, params: content } : { result: content };
  }
  if (sender === "client") return { method, params: { _meta: envelopeOf(revision, capabilities) } };
  const { resultType = "", ...caching } = resultMembersOf(revision, method);
  return { result: { resultType, supportedVersions: [date], capabilities, ...caching } };
}
