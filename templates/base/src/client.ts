import { defineClientExtension } from "./generated/client.js";
import type { ClientSettings } from "./generated/types.js";

export interface ClientOptions {
  /** What the client declares to the server. */
  settings?: ClientSettings;
}

/**
 * The client side of the extension. Create one for each client, and opt in with
 * `new Client(info, { extensions: [extension] })`.
 */
export function createClientExtension(options: ClientOptions = {}) {
  const link = defineClientExtension({
    settings: options.settings ?? {},
  });

  return {
    ...link.extension,
  };
}
