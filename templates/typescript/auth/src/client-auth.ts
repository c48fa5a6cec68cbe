import {
  StreamableHTTPClientTransport,
  type StreamableHTTPClientTransportOptions,
} from "@modelcontextprotocol/client";
import { type Credentials, declareFlow, providerFor, secureUrl } from "./generated/auth/client.js";

export type {
  ClientCredentials,
  Credentials,
  EnterpriseCredentials,
} from "./generated/auth/client.js";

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
