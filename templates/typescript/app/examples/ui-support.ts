import type { ClientExtension } from "@modelcontextprotocol/client";
import { EXTENSION_ID, RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/server";

/** Declares MCP Apps, as a client that can show views does. */
export const uiSupport: ClientExtension = {
  id: EXTENSION_ID,
  setup: ({ capability }) => capability({ mimeTypes: [RESOURCE_MIME_TYPE] }),
};
