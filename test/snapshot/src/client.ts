import { defineClientExtension } from "./generated/client.js";
import { EXAMPLES } from "./generated/examples.js";
import type { ClientSettings, Notifications } from "./generated/types.js";

export interface ClientOptions {
  /** What the client declares to the server. */
  settings?: ClientSettings;
  onChanged?: (params: Notifications["changed"]) => void;
}

/**
 * The client side of the extension. Create one for each client, and opt in with
 * `new Client(info, { extensions: [extension] })`.
 */
export function createClientExtension(options: ClientOptions = {}) {
  const link = defineClientExtension({
    // TODO(author): give `region` its real default here.
    settings: options.settings ?? { region: "example" },

    notifications: {
      changed: options.onChanged,
    },

    requestMeta: {
      // TODO(author): give the real value, or undefined to leave it off this request.
      trace: (_request) => EXAMPLES.requestMeta.trace,
      // TODO(author): give the real value for each request that has none from `metaFor`.
      budget: (_request) => EXAMPLES.requestMeta.budget,
    },

    // TODO(author): act on the server's `negotiation().settings.quota`.

    // TODO(author): read `messageMetaOf(message, "origin")` where notifications/progress is handled.
  });

  return {
    ...link.extension,
    search: link.requester("search"),
  };
}
