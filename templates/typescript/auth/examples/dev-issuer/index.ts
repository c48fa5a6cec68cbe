import { jwtVerify } from "jose";
import { errors, type KoaContextWithOIDC, type ResourceServer } from "oidc-provider";
import type { ClientCredentials, EnterpriseCredentials } from "../../src/client-auth.js";
import { ID_JAG_TYPE, startIdentityProvider } from "./identity-provider.js";
import {
  ALGORITHM,
  createKeyPair,
  createSecret,
  type DevProvider,
  startProvider,
} from "./provider.js";

export type DevIssuer = Awaited<ReturnType<typeof startDevIssuer>>;

const TOKEN_SECONDS = 600;
const CLIENT_CREDENTIALS = "client_credentials";
const JWT_BEARER = "urn:ietf:params:oauth:grant-type:jwt-bearer";

/**
 * FOR DEVELOPMENT ONLY: an authorization server with three clients, and an identity provider that
 * it trusts. It gives its clients a token with `scopes` for any resource.
 * Keys and secrets are new on each start.
 */
export async function startDevIssuer(scopes: string[]) {
  const service = { clientId: "example-service", clientSecret: createSecret() };
  const keyedService = { clientId: "example-keyed-service", ...createKeyPair() };
  const app = { clientId: "example-app", clientSecret: createSecret() };

  const identityProvider = await startIdentityProvider(app.clientId);
  const server = await startProvider({
    clients: [
      {
        client_id: service.clientId,
        client_secret: service.clientSecret,
        grant_types: [CLIENT_CREDENTIALS],
      },
      {
        client_id: keyedService.clientId,
        token_endpoint_auth_method: "private_key_jwt",
        jwks: { keys: [keyedService.publicKey.export({ format: "jwk" })] },
        grant_types: [CLIENT_CREDENTIALS],
      },
      { client_id: app.clientId, client_secret: app.clientSecret, grant_types: [JWT_BEARER] },
    ],
    features: {
      clientCredentials: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: (_context, url) => describeResource(url, scopes),
      },
    },
    ttl: { ClientCredentials: TOKEN_SECONDS, AccessToken: TOKEN_SECONDS },
  });
  // oidc-provider authenticates the client and makes the token, but does not have this grant.
  server.provider.registerGrantType(
    JWT_BEARER,
    (context) => redeemGrant(context, identityProvider, scopes),
    "assertion",
  );

  const issuer = server.url;
  return {
    url: issuer,
    /** For tests, which need tokens that no issuer would hand out. */
    sign: server.sign,
    service: { flow: "client-credentials", issuer, ...service } satisfies ClientCredentials,
    keyedService: {
      flow: "client-credentials",
      issuer,
      clientId: keyedService.clientId,
      privateKey: keyedService.privateKey.export({ format: "jwk" }),
      algorithm: ALGORITHM,
    } satisfies ClientCredentials,
    /** The credentials of an application in which `user` has signed in. */
    signIn: async (user: string) =>
      ({
        flow: "enterprise-managed",
        issuer,
        ...app,
        identityProvider: identityProvider.registration,
        idToken: await identityProvider.signIn(user),
      }) satisfies EnterpriseCredentials,
    async close() {
      await Promise.all([server.close(), identityProvider.close()]);
    },
  };
}

function describeResource(audience: string, scopes: string[]): ResourceServer {
  return { audience, scope: scopes.join(" "), accessTokenFormat: "jwt" };
}

/** Answers an ID-JAG with an access token for the user, the resource and the scopes that it names. */
async function redeemGrant(
  context: KoaContextWithOIDC,
  identityProvider: DevProvider,
  scopes: string[],
) {
  const { provider, client, params } = context.oidc;
  const { payload: grant } = await jwtVerify<{ sub: string; jti: string; resource: string }>(
    String(params?.assertion),
    identityProvider.publicKey,
    {
      typ: ID_JAG_TYPE,
      issuer: identityProvider.url,
      audience: provider.issuer,
      requiredClaims: ["sub", "jti", "exp", "resource"],
    },
  ).catch((error: Error) => {
    throw new errors.InvalidGrant(error.message);
  });
  if (!client || grant.client_id !== client.clientId) {
    throw new errors.InvalidGrant("the grant is for another client");
  }

  const granted = String(grant.scope).split(" ");
  const scope = scopes.filter((name) => granted.includes(name)).join(" ");
  const token = new provider.AccessToken({
    client,
    accountId: grant.sub,
    grantId: grant.jti,
    gty: JWT_BEARER,
    resourceServer: describeResource(grant.resource, scopes),
    scope,
  });
  context.body = {
    access_token: await token.save(),
    token_type: "Bearer",
    expires_in: TOKEN_SECONDS,
    scope,
  };
}
