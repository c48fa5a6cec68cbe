import { jwtVerify } from "jose";
import { errors } from "oidc-provider";
import { createSecret, secondsFromNow, startProvider } from "./provider.js";

export const ID_JAG_TYPE = "oauth-id-jag+jwt";

const TOKEN_EXCHANGE = "urn:ietf:params:oauth:grant-type:token-exchange";
const ID_JAG = "urn:ietf:params:oauth:token-type:id-jag";
const ID_TOKEN = "urn:ietf:params:oauth:token-type:id_token";
const GRANT_SECONDS = 60;

/**
 * Plays an organization's identity provider, whose policy allows everything. It exchanges a user's
 * ID token for an ID-JAG: a grant that the issuer takes from its client `clientIdAtIssuer`.
 */
export async function startIdentityProvider(clientIdAtIssuer: string) {
  const client = { clientId: "example-app-sso", clientSecret: createSecret() };
  const server = await startProvider({
    clients: [
      {
        client_id: client.clientId,
        client_secret: client.clientSecret,
        token_endpoint_auth_method: "client_secret_post",
        grant_types: [TOKEN_EXCHANGE],
      },
    ],
  });

  // oidc-provider authenticates the client, but does not have this grant.
  server.provider.registerGrantType(
    TOKEN_EXCHANGE,
    async (context) => {
      const { params = {} } = context.oidc;
      const { audience, resource, scope } = params;
      if (params.requested_token_type !== ID_JAG || params.subject_token_type !== ID_TOKEN) {
        throw new errors.InvalidRequest("only an ID token can be exchanged, for an ID-JAG");
      }
      if (typeof audience !== "string" || typeof resource !== "string") {
        throw new errors.InvalidRequest("audience and resource are required");
      }
      const { payload } = await jwtVerify(String(params.subject_token), server.publicKey, {
        typ: "JWT",
        audience: client.clientId,
      }).catch((error: Error) => {
        throw new errors.InvalidGrant(error.message);
      });
      const grant = await server.sign(
        { typ: ID_JAG_TYPE },
        {
          sub: payload.sub,
          aud: audience,
          client_id: clientIdAtIssuer,
          resource,
          scope,
          exp: secondsFromNow(GRANT_SECONDS),
        },
      );
      context.body = {
        issued_token_type: ID_JAG,
        access_token: grant,
        token_type: "N_A",
        expires_in: GRANT_SECONDS,
      };
    },
    [
      "requested_token_type",
      "subject_token",
      "subject_token_type",
      "audience",
      "resource",
      "scope",
    ],
  );

  return {
    ...server,
    registration: { issuer: server.url, ...client },
    /** Stands in for single sign-on, and asks for no password. Gives the user's ID token. */
    signIn: (user: string) =>
      server.sign({ typ: "JWT" }, { sub: user, aud: client.clientId, exp: secondsFromNow(86_400) }),
  };
}
