import type { Client, ClientExtension, FetchLike } from "@modelcontextprotocol/client";
import { type Credentials, createClientAuth } from "../src/client-auth.js";
import { connectClient, type Revision } from "../src/generated/harness/client.js";
import { printWire } from "../src/generated/harness/wire.js";

/** Connects with these credentials, and prints the messages and the steps of authorization. */
export function connectWatched(
  url: string | URL,
  credentials: Credentials,
  extensions: ClientExtension[],
  revision?: Revision,
): Promise<Client> {
  const auth = createClientAuth(url, credentials, { fetch: fetchAndPrint });
  return connectClient(printWire(auth.transport), [...extensions, auth.extension], revision);
}

/** Prints challenges, discovery and token requests, but nothing that holds a secret or a token. */
const fetchAndPrint: FetchLike = async (url, init) => {
  const response = await fetch(url, init);
  const challenge = response.headers.get("www-authenticate");
  const grantType = new URLSearchParams(String(init?.body)).get("grant_type");
  if (challenge || grantType || String(url).includes("/.well-known/")) {
    const grant = grantType ? ` (${grantType})` : "";
    console.log(`  HTTP ${init?.method ?? "GET"} ${url}${grant}: ${response.status}`);
    if (challenge) console.log(`       WWW-Authenticate: ${challenge}`);
  }
  return response;
};
