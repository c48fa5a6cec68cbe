import type { AuthInfo } from "@modelcontextprotocol/server";

/**
 * A key for the authorized client and user. Callers without authorization share one key. So do all
 * users of one client, unless the server's token verifier names the user in `extra.sub`.
 */
export function callerOf(authInfo: AuthInfo | undefined): string {
  return authInfo ? JSON.stringify([authInfo.clientId, authInfo.extra?.sub]) : "anonymous";
}
