import { PROTOCOL_VERSION_KEY } from "../../mcp/names.js";
import { REVISION_DATE, revisionOf } from "../../mcp/revisions/index.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { type JsonNode, memberAt, stringOf } from "./json-node.js";
import type { ExampleMessage } from "./messages.js";
import type { MethodUse } from "./method-uses.js";

/** A protocol revision that a message in an example names. */
export interface StatedRevision {
  revision: Revision;
  offset: number;
  /** In `initialize`, in a request's `_meta`, or among those that a server offers. */
  place: "handshake" | "envelope" | "offer";
}

export function readStatedRevisions(
  messages: ExampleMessage[],
  methodUses: MethodUse[],
): StatedRevision[] {
  // An extension's own handshake has the extension's own dates.
  const hasOwnHandshake = methodUses.some(({ name }) => name.endsWith("/initialize"));
  // An example of a refusal asks for a version that nobody has.
  const refused = messages.map(({ error }) => stringOf(memberAt(error, "data", "requested")));
  return messages.flatMap(({ method, params, result }) => {
    const read = (node: JsonNode | undefined, place: StatedRevision["place"]) => {
      const date = stringOf(node) ?? "";
      if (!node || !REVISION_DATE.test(date)) return [];
      const revision = revisionOf(date);
      const isOther = refused.includes(date) || (place === "handshake" && hasOwnHandshake);
      return revision.readAs && isOther ? [] : [{ revision, offset: node.start, place }];
    };
    const handshake = method === "initialize" ? (params ?? result) : undefined;
    const offered =
      method === "server/discover" ? memberAt(result, "supportedVersions") : undefined;
    return [
      ...read(memberAt(handshake, "protocolVersion"), "handshake"),
      ...read(memberAt(params, "_meta", PROTOCOL_VERSION_KEY), "envelope"),
      ...(offered?.children.flatMap((node) => read(node, "offer")) ?? []),
    ];
  });
}
