import {
  StreamableHTTPClientTransport,
  type StreamableHTTPClientTransportOptions,
} from "@modelcontextprotocol/client";
import { declareFlow } from "./runtime/flows.js";
import { type Credentials, providerFor } from "./runtime/providers.js";
import { secureUrl } from "./runtime/secure-url.js";

export type { ClientCredentials, Credentials, EnterpriseCredentials } from "./runtime/providers.js";

/**
 * Authorization for one client of one server. Add `extension` to the client's `extensions`, and
 * connect with `transport`. Each transport gets its own provider, because a shared one would send
 * one server's token to the next.
 */
export function createClientAuth(
  server: string | URL,
  credentials: Credentials,
  options: Omit<StreamableHTTPClientTransportOptions, "authProvider"> = {},
) {
  return {
    extension: declareFlow(credentials.flow),
    transport: new StreamableHTTPClientTransport(secureUrl("server", server), {
      ...options,
      authProvider: providerFor(credentials, options.fetch),
    }),
  };
}
