import { defineClientExtension } from "./generated/client.js";
import type { ClientSettings, Methods, Notifications } from "./generated/types.js";

export interface ClientOptions {
  /** What the client declares to the server. */
  settings?: ClientSettings;
  /** The changed notification. */
  onChanged?: (params: Notifications["changed"]) => void;
}

/**
 * The client side of the extension. Create one for each client, and opt in with
 * `new Client(info, { extensions: [extension] })`.
 */
export function createClientExtension(options: ClientOptions = {}) {
  // TODO(author): act on the server's `negotiation().settings.quota`.
  const link = defineClientExtension({
    // TODO(author): give `region` its real default here.
    settings: options.settings ?? { region: "example" },
    // TODO(author): read `messageMetaOf(message, "origin")` where notifications/progress is handled.
    notifications: {
      changed: options.onChanged,
    },
    requestMeta: {
      // TODO(author): give the real value, or undefined to leave it off this request.
      trace: (_request) => ({ id: "example" }),
      // TODO(author): give the real value for each request that has none from `metaFor`.
      budget: (_request) => 3,
    },
  });

  return {
    ...link.extension,
    /** The search request. */
    search: (params: Methods["search"]["params"]) => link.request("search", params),
  };
}
