import {
  ClientCredentialsProvider,
  CrossAppAccessProvider,
  discoverAndRequestJwtAuthGrant,
  type FetchLike,
  type OAuthClientProvider,
  PrivateKeyJwtProvider,
} from "@modelcontextprotocol/client";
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
  // Without `expectedIssuer`, the MCP server would choose where the credentials go.
  const expectedIssuer = identifierUrl("issuer", credentials.issuer).href;
  if (credentials.flow === "client-credentials") {
    return "privateKey" in credentials
      ? new PrivateKeyJwtProvider({ ...credentials, expectedIssuer })
      : new ClientCredentialsProvider({ ...credentials, expectedIssuer });
  }

  const { clientId, clientSecret, identityProvider, idToken } = credentials;
  const idpUrl = identifierUrl("identity provider", identityProvider.issuer);
  return new CrossAppAccessProvider({
    clientId,
    clientSecret,
    expectedIssuer,
    async assertion({ authorizationServerUrl, resourceUrl, scope }) {
      const { jwtAuthGrant } = await discoverAndRequestJwtAuthGrant({
        idpUrl,
        clientId: identityProvider.clientId,
        clientSecret: identityProvider.clientSecret,
        idToken: typeof idToken === "string" ? idToken : await idToken(),
        audience: authorizationServerUrl,
        resource: resourceUrl,
        scope,
        fetchFn,
      });
      return jwtAuthGrant;
    },
  });
}
