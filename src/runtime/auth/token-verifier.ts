import {
  type AuthInfo,
  OAuthError,
  OAuthErrorCode,
  type OAuthTokenVerifier,
} from "@modelcontextprotocol/server";
import { errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import type { Issuer } from "./issuer.js";

export interface TokenPolicy {
  /** The signature algorithms that a token may use. */
  algorithms: string[];
  /** Told when tokens cannot be checked at all, as when the issuer's keys are out of reach. */
  onError(error: unknown): void;
}

/** Accepts the JWT access tokens (RFC 9068) that the issuer has made for this resource. */
export function createTokenVerifier(
  issuer: Issuer,
  resource: URL,
  { algorithms, onError }: TokenPolicy,
): OAuthTokenVerifier {
  return {
    async verifyAccessToken(token) {
      const { payload } = await jwtVerify(token, findKey(issuer), {
        algorithms,
        // An ID token or an ID-JAG can be signed with the same key, but has another type.
        typ: "at+jwt",
        issuer: issuer.metadata.issuer,
        audience: resource.href,
        requiredClaims: ["exp"],
      }).catch((error) => {
        if (error instanceof errors.JOSEError) throw invalidToken(error.message);
        onError(error);
        throw error;
      });
      return readClaims(token, payload, resource);
    },
  };
}

/** Who a verified token speaks for. There is none on a transport without tokens. */
export function identityOf(authInfo: AuthInfo | undefined) {
  const subject = authInfo?.extra?.sub;
  if (!authInfo || typeof subject !== "string") return undefined;
  return { clientId: authInfo.clientId, subject, scopes: authInfo.scopes };
}

/** An outage is not the token's fault: a 401 would send each client to fetch a new one in vain. */
function findKey({ keys, metadata }: Issuer): JWTVerifyGetKey {
  return async (header, token) => {
    try {
      return await keys(header, token);
    } catch (cause) {
      if (cause instanceof errors.JWKSNoMatchingKey) throw cause;
      if (cause instanceof errors.JWKSMultipleMatchingKeys) throw cause;
      throw new Error(`Cannot load the keys of the issuer ${metadata.issuer}`, { cause });
    }
  };
}

function readClaims(token: string, claims: JWTPayload, resource: URL): AuthInfo {
  const { client_id: clientId, sub, scope = "", exp, cnf } = claims;
  if (typeof clientId !== "string" || !clientId) throw invalidToken("The token names no client");
  if (typeof sub !== "string" || !sub) throw invalidToken("The token names no subject");
  if (typeof scope !== "string") throw invalidToken("The token's scope is not a string");
  // Taking such a token without proof of the key would undo the issuer's protection against theft.
  if (cnf !== undefined) throw invalidToken("The token is bound to a key, so is no bearer token");
  const scopes = scope.split(" ").filter(Boolean);
  return { token, clientId, scopes, expiresAt: exp, resource, extra: claims };
}

/** The SDK answers 401 for this error, and 500 for any other. */
function invalidToken(reason: string): OAuthError {
  return new OAuthError(OAuthErrorCode.InvalidToken, reason);
}
