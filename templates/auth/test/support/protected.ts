import type { ClientExtension } from "@modelcontextprotocol/client";
import type { JWTHeaderParameters, JWTPayload } from "jose";
import { onTestFinished } from "vitest";
import type { Revision } from "../../examples/client.js";
import type { DevIssuer } from "../../examples/dev-issuer/index.js";
import { secondsFromNow } from "../../examples/dev-issuer/provider.js";
import { type ProtectedOptions, serveProtected } from "../../examples/protected-server.js";
import { type Credentials, createClientAuth } from "../../src/client-auth.js";
import { createServerExtension } from "../../src/server.js";
import { SCOPES } from "../../src/server-auth.js";
import { connectOver } from "./connect.js";
import { serverSettings } from "./settings.js";

/** Starts the example server behind its gate. It ends with the test. */
export async function startProtected(options: ProtectedOptions): Promise<URL> {
  const extension = createServerExtension({ settings: serverSettings });
  const { url, close } = await serveProtected(options, extension);
  onTestFinished(close);
  return url;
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
