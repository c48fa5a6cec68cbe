import { type ClientExtension, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { JWTHeaderParameters, JWTPayload } from "jose";
import { declareFlow } from "../../../src/runtime/auth/flows.js";
import { createServerAuth as createGate, type Gate } from "../../../src/runtime/auth/gate.js";
import { type Credentials, providerFor } from "../../../src/runtime/auth/providers.js";
import { secureUrl } from "../../../src/runtime/auth/secure-url.js";
import type { DevIssuer } from "../../../templates/typescript/auth/examples/dev-issuer/index.js";
import { secondsFromNow } from "../../../templates/typescript/auth/examples/dev-issuer/provider.js";
import type { Revision } from "../../snapshot/src/generated/harness/client.js";
import { connectOver, startHttp } from "./connect.js";
import { EXTENSION, serverSettings } from "./extension.js";
import { createServerExtension, createServerFactory } from "./server.js";

export const SCOPES = ["mcp:access"];

export function createServerAuth({ issuer, flows, onError = console.error }) {
  const algorithms = ["RS256", "PS256", "ES256", "EdDSA"];
  return createGate(EXTENSION, { issuer, flows, onError, scopes: SCOPES, algorithms });
}

export function createClientAuth(server, credentials, options = {}) {
  return {
    extension: declareFlow(credentials.flow),
    transport: new StreamableHTTPClientTransport(secureUrl("server", server), {
      ...options,
      authProvider: providerFor(credentials, options.fetch),
    }),
  };
}

/** Starts a server behind its gate. It ends with the test. */
export async function startProtected(options): Promise<URL> {
  const auth = await createServerAuth(options);
  const extension = createServerExtension({ settings: serverSettings, mandatory: true });
  let gate: Gate | undefined;
  return startHttp(createServerFactory(auth.protect(extension)), {
    ...options,
    authorize(request, endpoint) {
      gate ??= auth.gate(options.resource ?? endpoint);
      return gate(request);
    },
  });
}

/** Connects through the flow of these credentials, and checks the negotiated revision. */
export function connectAs(
  url: URL,
  credentials: Credentials,
  extensions: ClientExtension[],
  revision: Revision,
) {
  const { transport, extension } = createClientAuth(url, credentials);
  return connectOver(transport, [...extensions, extension], revision);
}

/** A valid access token for `resource`, but for what `claims` and `header` change. */
export function signToken(
  issuer: DevIssuer,
  resource: URL | string,
  claims: Record<keyof JWTPayload, unknown> = {},
  header: Partial<JWTHeaderParameters> = {},
): Promise<string> {
  const valid = {
    aud: String(resource),
    client_id: "test-client",
    sub: "test-user",
    scope: SCOPES.join(" "),
    exp: secondsFromNow(600),
  };
  return issuer.sign({ typ: "at+jwt", ...header }, { ...valid, ...claims });
}

export function bearer(token: string) {
  return { authorization: `Bearer ${token}` };
}

/** Sends an `initialize`, which gets 200 from any server that lets it in. */
export function initialize(url: URL | string, headers: Record<string, string> = {}) {
  const params = {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "test", version: "0" },
  };
  return fetch(url, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 0, method: "initialize", params }),
  });
}
