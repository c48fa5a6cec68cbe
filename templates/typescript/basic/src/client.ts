import { defineClientExtension } from "./generated/client.js";
import type { ClientSettings, Notifications } from "./generated/types.js";

export interface ClientOptions {
  /** What the client declares to the server. */
  settings?: ClientSettings;
  /** Called when a tool call leaves fewer calls than `settings.warnBelow`. */
  onLow?: (params: Notifications["low"]) => void;
}

/**
 * The client side of the extension. Create one for each client, and opt in with
 * `new Client(info, { extensions: [extension] })`.
 */
export function createClientExtension(options: ClientOptions = {}) {
  const link = defineClientExtension({
    settings: options.settings ?? {},
    notifications: {
      low: options.onLow,
    },
  });

  return {
    ...link.extension,

    /** Asks the server how many calls are left. */
    status: link.requester("status"),
  };
}
