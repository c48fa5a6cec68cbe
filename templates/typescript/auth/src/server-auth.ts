import { defineServerAuth, type Flow } from "./generated/auth/server.js";

/** What every access token must grant. Clients learn of it from the server's 401. */
export const SCOPES = ["mcp:access"];

export interface ServerAuthOptions {
  /** The URL of the authorization server whose tokens are accepted. */
  issuer: string | URL;
  /** The flows to declare. Default: each one whose grant type is in the issuer's metadata. */
  flows?: Flow[];
  /** Told when tokens cannot be checked at all. Default: `console.error`. */
  onError?: (error: unknown) => void;
}

/** Authorization for a server on HTTP. Create it once, before the server listens. */
export function createServerAuth(options: ServerAuthOptions) {
  return defineServerAuth({
    issuer: options.issuer,
    flows: options.flows,
    onError: options.onError ?? console.error,
    scopes: SCOPES,
    algorithms: ["RS256", "PS256", "ES256", "EdDSA"],
  });
}
