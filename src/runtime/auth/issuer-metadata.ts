import {
  discoverAuthorizationServerMetadata,
  type FetchLike,
  type OAuthMetadata,
} from "@modelcontextprotocol/client";

const TIMEOUT_MS = 10_000;

/** Reads an issuer's metadata. The SDK finds it, and checks that it names the issuer that was asked. */
export async function readIssuerMetadata(
  issuer: URL,
  fetchFn: FetchLike = fetch,
): Promise<OAuthMetadata> {
  // The SDK demands these, but an issuer at which nobody signs in need not have them (RFC 8414).
  const standIns = {
    authorization_endpoint: issuer.href,
    jwks_uri: issuer.href,
    response_types_supported: [],
    subject_types_supported: [],
    id_token_signing_alg_values_supported: [],
  };
  let published: OAuthMetadata | undefined;
  await discoverAuthorizationServerMetadata(issuer, {
    async fetchFn(url, init) {
      const response = await fetchFn(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
      if (!response.ok) return response;
      published = (await response.json()) as OAuthMetadata;
      return Response.json({ ...standIns, ...published });
    },
  }).catch((cause: Error) => {
    throw new Error(`Cannot read the metadata of the issuer ${issuer}: ${reasonOf(cause)}`, {
      cause,
    });
  });
  if (!published) throw new Error(`The issuer ${issuer} publishes no metadata`);
  return published;
}

function reasonOf(error: Error & { issues?: { path: unknown[] }[] }): string {
  const fields = error.issues?.map(({ path }) => path.join("."));
  if (fields) return `it has no valid ${fields.join(", ")}`;
  // A failed fetch keeps its reason one level down.
  return (error.cause instanceof Error && error.cause.message) || error.message;
}
