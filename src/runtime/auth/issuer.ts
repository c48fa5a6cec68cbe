import type { OAuthMetadata } from "@modelcontextprotocol/server";
import { IssuerKeys } from "./issuer-keys.js";
import { readIssuerMetadata } from "./issuer-metadata.js";
import { identifierUrl, secureUrl } from "./secure-url.js";

/** The authorization server whose tokens are trusted. */
export interface Issuer {
  metadata: OAuthMetadata;
  keys: IssuerKeys;
}

export async function discoverIssuer(address: string | URL): Promise<Issuer> {
  const url = identifierUrl("issuer", address);
  const metadata = await readIssuerMetadata(url);
  if (typeof metadata.jwks_uri !== "string") {
    throw new Error(`The issuer ${url} publishes no metadata with a jwks_uri`);
  }
  const keys = new IssuerKeys(metadata.issuer, secureUrl("issuer's jwks_uri", metadata.jwks_uri));
  return { metadata, keys };
}
