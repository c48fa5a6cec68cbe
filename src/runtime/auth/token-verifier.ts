import {
  type AuthInfo,
  OAuthError,
  OAuthErrorCode,
  type OAuthTokenVerifier,
} from "@modelcontextprotocol/server";
import { errors, type JWTPayload } from "jose";
import type { Issuer } from "./issuer.js";
import { namesOfAlgorithm } from "./issuer-keys.js";

export interface TokenPolicy {
  /** The signature algorithms that a token may use. */
  algorithms: string[];
  /** Told when tokens cannot be checked at all, as when the issuer's keys are out of reach. */
  onError(error: unknown): void;
}

/** How far the issuer's clock may be ahead, which makes a new token look not yet valid. */
const CLOCK_SKEW_SECONDS = 60;

/** Accepts the JWT access tokens (RFC 9068) that the issuer has made for this resource. */
export function createTokenVerifier(
  issuer: Issuer,
  resource: URL,
  { algorithms, onError }: TokenPolicy,
): OAuthTokenVerifier {
  const checks = {
    algorithms: algorithms.flatMap(namesOfAlgorithm),
    // An ID token or an ID-JAG can be signed with the same key, but has another type.
    typ: "at+jwt",
    issuer: issuer.metadata.issuer,
    // A bare origin is the same resource with and without its slash (RFC 3986, section 6.2.3).
    audience: resource.pathname === "/" ? [resource.origin, resource.href] : resource.href,
    requiredClaims: ["exp"],
    clockTolerance: CLOCK_SKEW_SECONDS,
  };
  return {
    async verifyAccessToken(token) {
      const claims = await issuer.keys.verify(token, checks).catch((error) => {
        if (error instanceof errors.JOSEError) throw invalidToken(error.message);
        onError(error);
        throw error;
      });
      return readClaims(token, claims, resource);
    },
  };
}

/** Who a verified token speaks for. There is none on a transport without tokens. */
export function identityOf(authInfo: AuthInfo | undefined) {
  const subject = authInfo?.extra?.sub;
  if (!authInfo || typeof subject !== "string") return undefined;
  return { clientId: authInfo.clientId, subject, scopes: authInfo.scopes };
}

function readClaims(token: string, claims: JWTPayload, resource: URL): AuthInfo {
  const { client_id: clientId, sub, scope = "", exp = 0, cnf } = claims;
  // The tolerance is for `nbf` alone: a client can always replace an expired token.
  if (exp <= Date.now() / 1000) throw invalidToken('"exp" claim timestamp check failed');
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
