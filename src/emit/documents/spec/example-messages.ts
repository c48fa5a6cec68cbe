import type { JsonObject } from "../../../base/json.js";
import { findExampleSettings } from "../../../extension/example-settings.js";
import type { Extension } from "../../../extension/extension.js";
import { envelopeOf } from "../../../mcp/revisions/revision.js";
import { shownRevisionOf } from "../../templates/revisions.js";

/** What the request of a client with the extension has in `_meta`. */
export function envelopeIn(
  extension: Extension,
  revision = shownRevisionOf(extension),
): JsonObject {
  const settings = findExampleSettings(extension, "client");
  return envelopeOf(revision, { extensions: { [extension.identifier]: settings } });
}

export function withId(members: JsonObject): JsonObject {
  return { jsonrpc: "2.0", id: 1, ...members };
}
