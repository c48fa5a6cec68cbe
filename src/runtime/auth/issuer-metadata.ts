import type { FetchLike, OAuthMetadata } from "@modelcontextprotocol/client";

const TIMEOUT_MS = 10_000;

/**
 * Reads an issuer's metadata. The SDK's discovery is in its client package, which a server need not
 * have, and refuses an issuer at which nobody signs in, for lacking an `authorization_endpoint`.
 */
export async function readIssuerMetadata(
  issuer: URL,
  fetchFn: FetchLike = fetch,
): Promise<OAuthMetadata> {
  try {
    return checkMetadata(issuer, await fetchMetadata(issuer, fetchFn));
  } catch (cause) {
    // A failed fetch keeps its reason one level down.
    const error = cause as Error;
    const reason = (error.cause instanceof Error && error.cause.message) || error.message;
    throw new Error(`Cannot read the metadata of the issuer ${issuer}: ${reason}`, { cause });
  }
}

/** Tries the places that MCP's authorization specification lists, in its order. */
async function fetchMetadata({ origin, pathname }: URL, fetchFn: FetchLike): Promise<unknown> {
  const path = pathname.replace(/\/$/, "");
  const places = new Set([
    `${origin}/.well-known/oauth-authorization-server${path}`,
    `${origin}/.well-known/openid-configuration${path}`,
    `${origin}${path}/.well-known/openid-configuration`,
  ]);
  let failure: unknown;
  for (const place of places) {
    // A failure ends nothing: in a browser, a 404 without CORS headers is one too.
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const response = await fetchFn(place, { headers: { Accept: "application/json" }, signal });
      const text = await response.text();
      if (response.redirected && new URL(response.url).origin !== origin) {
        throw new Error(`${place} redirects to another origin`);
      }
      if (response.ok) return JSON.parse(text);
      if (response.status >= 500) throw new Error(`${place} answers ${response.status}`);
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure ?? new Error("it publishes none");
}

function checkMetadata({ href }: URL, document: unknown): OAuthMetadata {
  const metadata = (document ?? {}) as OAuthMetadata;
  // Otherwise one issuer could pose as another (RFC 8414, section 3.3). `URL` adds a slash to an origin.
  if (metadata.issuer !== href && metadata.issuer !== href.replace(/\/$/, "")) {
    throw new Error(`issuer mismatch, as it names ${JSON.stringify(metadata.issuer)}`);
  }
  if (!URL.canParse(metadata.token_endpoint)) throw new Error("it has no valid token_endpoint");
  for (const list of ["grant_types_supported", "token_endpoint_auth_methods_supported"] as const) {
    if (!Array.isArray(metadata[list] ?? [])) throw new Error(`it has no valid ${list}`);
  }
  return metadata;
}
