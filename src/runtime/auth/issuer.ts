import { discoverAuthorizationServerMetadata } from "@modelcontextprotocol/client";
import type { OAuthMetadata } from "@modelcontextprotocol/server";
import { createRemoteJWKSet, type JWTVerifyGetKey } from "jose";
import { identifierUrl, secureUrl } from "./secure-url.js";

/** The authorization server whose tokens are trusted. */
export interface Issuer {
  metadata: OAuthMetadata;
  /** Fetches the published keys when needed, so that the issuer can rotate them. */
  keys: JWTVerifyGetKey;
}

const TIMEOUT_MS = 10_000;

/** Reads the issuer's metadata. The SDK checks that it names the issuer that was asked. */
export async function discoverIssuer(address: string | URL): Promise<Issuer> {
  const url = identifierUrl("issuer", address);
  const metadata = await discoverAuthorizationServerMetadata(url, {
    fetchFn: (input, init) => fetch(input, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }),
  }).catch((cause: Error) => {
    // A failed fetch keeps its reason one level down.
    const { message } = cause.cause instanceof Error ? cause.cause : cause;
    throw new Error(`Cannot read the metadata of the issuer ${url}: ${message || cause}`, {
      cause,
    });
  });
  if (typeof metadata?.jwks_uri !== "string") {
    throw new Error(`The issuer ${url} publishes no metadata with a jwks_uri`);
  }
  return { metadata, keys: createRemoteJWKSet(secureUrl("issuer's jwks_uri", metadata.jwks_uri)) };
}
