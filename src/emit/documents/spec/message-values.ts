import { InputError } from "../../../base/errors.js";
import type { JsonObject } from "../../../base/json.js";
import type { Extension } from "../../../extension/extension.js";
import { datesOf } from "../../../mcp/revisions/index.js";
import type { Revision } from "../../../mcp/revisions/revision.js";
import { explainServerRequests } from "../../../mcp/server-requests.js";
import type { ShownFeatures } from "../../feature-examples.js";

/** What the sections of a server's request and of a client's notification need. */

export function serverRequestValues(
  { id, carrier: { method }, example, result = {} }: ShownFeatures["method"],
  extension: Extension,
) {
  const carrying = claimedWith(extension, ({ hasServerRequests }) => hasServerRequests);
  if (carrying.length === 0) {
    throw new InputError(
      `No protocol version that the spec claims can carry \`${method}\`. ${explainServerRequests()}`,
    );
  }
  return {
    template: "server-method",
    carrying,
    notCarrying: claimedWith(extension, ({ hasServerRequests }) => !hasServerRequests),
    message: { jsonrpc: "2.0", id, method, params: example },
    response: { jsonrpc: "2.0", id, result },
  };
}

/** `envelope` is what a request has in `_meta`. Core gives a notification nothing of the kind. */
export function clientNotificationValues(
  { carrier: { method }, example }: ShownFeatures["notification"],
  extension: Extension,
  envelope: JsonObject,
) {
  const withoutHandshake = claimedWith(extension, ({ hasHandshake }) => !hasHandshake);
  const params = withoutHandshake.length > 0 ? { ...example, _meta: envelope } : example;
  return {
    template: "client-notification",
    withoutHandshake,
    message: { jsonrpc: "2.0", method, params },
  };
}

function claimedWith(
  { supportedRevisions }: Extension,
  has: (revision: Revision) => boolean,
): string[] {
  return datesOf(supportedRevisions.filter(has));
}
