import {
  AuthorizationServerMismatchError,
  ClientCredentialsProvider,
  type CrossAppAccessContext,
  CrossAppAccessProvider,
  type FetchLike,
  type OAuthClientProvider,
  type OAuthProtectedResourceMetadata,
  PrivateKeyJwtProvider,
  requestJwtAuthorizationGrant,
} from "@modelcontextprotocol/client";
import { authenticateWithSecret, basicAuthorization } from "./client-secret.js";
import { readIssuerMetadata } from "./issuer-metadata.js";
import { identifierUrl } from "./secure-url.js";

interface Registration {
  /** The authorization server that knows this client. No other gets to see the credentials. */
  issuer: string;
  clientId: string;
}

/** A service that acts for itself, and proves it with a secret or, better, a private key. */
export type ClientCredentials = Registration & { flow: "client-credentials" } & (
    | { clientSecret: string }
    /** The key is PKCS #8 text or a JWK. */
    | { privateKey: string | Record<string, unknown>; algorithm: string }
  );

/** An application that acts for a user who has signed in at the organization's provider. */
export interface EnterpriseCredentials extends Registration {
  flow: "enterprise-managed";
  clientSecret: string;
  /** The same application's registration at the identity provider. */
  identityProvider: Registration & { clientSecret?: string };
  /** The user's ID token. A function is asked anew for each access token. */
  idToken: string | (() => string | Promise<string>);
}

export type Credentials = ClientCredentials | EnterpriseCredentials;

/** The SDK's provider for these credentials. It fetches a token whenever the server answers 401. */
export function providerFor(credentials: Credentials, fetchFn?: FetchLike): OAuthClientProvider {
  const issuer = identifierUrl("issuer", credentials.issuer);
  const provider = providerOfFlow(credentials, issuer.href, fetchFn);
  if (!provider.addClientAuthentication && "clientSecret" in credentials) {
    provider.addClientAuthentication = authenticateWithSecret(credentials);
  }
  return pinIssuer(provider, issuer, fetchFn);
}

function providerOfFlow(
  credentials: Credentials,
  expectedIssuer: string,
  fetchFn?: FetchLike,
): OAuthClientProvider {
  if (credentials.flow === "client-credentials") {
    if (!("privateKey" in credentials)) {
      return new ClientCredentialsProvider({ ...credentials, expectedIssuer });
    }
    // The SDK reads PKCS #8 from a string only for RSA and ECDSA, but from bytes for any algorithm.
    const { privateKey: key } = credentials;
    const privateKey = typeof key === "string" ? new TextEncoder().encode(key) : key;
    return new PrivateKeyJwtProvider({ ...credentials, privateKey, expectedIssuer });
  }
  const { clientId, clientSecret, identityProvider } = credentials;
  const idpUrl = identifierUrl("identity provider", identityProvider.issuer);
  return new CrossAppAccessProvider({
    clientId,
    clientSecret,
    expectedIssuer,
    assertion: (context) => requestGrant(credentials, idpUrl, context, fetchFn),
  });
}

/**
 * The SDK would go to the first issuer that the MCP server names, and refuse one that has no
 * authorization endpoint. This goes to the client's own, provided that the server names it.
 */
function pinIssuer(provider: OAuthClientProvider, issuer: URL, fetchFn?: FetchLike) {
  let resourceMetadata: OAuthProtectedResourceMetadata | undefined;
  const prepare = provider.prepareTokenRequest?.bind(provider);
  provider.discoveryState = async () => ({
    authorizationServerUrl: issuer.href,
    authorizationServerMetadata: await readIssuerMetadata(issuer, fetchFn),
    resourceMetadata,
  });
  provider.saveDiscoveryState = (state) => {
    const named = state.resourceMetadata?.authorization_servers ?? [];
    if (!named.some((address) => URL.parse(address)?.href === issuer.href)) {
      throw new AuthorizationServerMismatchError(issuer.href, named.join(", ") || "none");
    }
    resourceMetadata = state.resourceMetadata;
  };
  provider.prepareTokenRequest = (scope) => {
    // The request would name no resource, and this server could use the token at another.
    if (!resourceMetadata) throw new Error("The server publishes no protected-resource metadata");
    return prepare?.(scope);
  };
  return provider;
}

/** Exchanges the user's ID token for an ID-JAG at the identity provider. */
async function requestGrant(
  { identityProvider: { clientId, clientSecret }, idToken }: EnterpriseCredentials,
  idpUrl: URL,
  { authorizationServerUrl, resourceUrl, scope }: CrossAppAccessContext,
  fetchFn: FetchLike = fetch,
): Promise<string> {
  const metadata = await readIssuerMetadata(idpUrl, fetchFn);
  // The SDK always puts the secret in the body. An issuer that lists no methods takes Basic (RFC 8414).
  const methods = metadata.token_endpoint_auth_methods_supported ?? [];
  const authorization =
    clientSecret && !methods.includes("client_secret_post")
      ? basicAuthorization({ clientId, clientSecret })
      : undefined;
  const { jwtAuthGrant } = await requestJwtAuthorizationGrant({
    tokenEndpoint: metadata.token_endpoint,
    clientId,
    clientSecret: authorization ? undefined : clientSecret,
    idToken: typeof idToken === "string" ? idToken : await idToken(),
    audience: authorizationServerUrl,
    resource: resourceUrl,
    scope,
    fetchFn(url, init) {
      const headers = new Headers(init?.headers);
      if (authorization) headers.set("Authorization", authorization);
      return fetchFn(url, { ...init, headers });
    },
  });
  return jwtAuthGrant;
}
