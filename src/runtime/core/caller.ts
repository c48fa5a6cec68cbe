import { createHash } from "node:crypto";
import type { AuthInfo } from "@modelcontextprotocol/server";

/** A key for the authorized client and user. Callers without authorization share one key. */
export function callerOf(authInfo: AuthInfo | undefined): string {
  return authInfo ? JSON.stringify([authInfo.clientId, subjectOf(authInfo)]) : "anonymous";
}

/**
 * The user that the token verifier has put in `extra.sub`. One client can serve many users, so
 * without that each token counts as a user. It is hashed because keys end up in stores and logs.
 */
export function subjectOf({ extra, token }: AuthInfo): string | number {
  const subject = extra?.sub;
  if (typeof subject === "number" || (typeof subject === "string" && subject)) return subject;
  return `token:${createHash("sha256").update(token).digest("base64url")}`;
}
