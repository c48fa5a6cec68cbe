import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { createClientExtension } from "../src/client.js";
import { connectClient } from "../src/generated/harness/client.js";
import { SCOPES } from "../src/server-auth.js";
import { startDevIssuer } from "./dev-issuer/index.js";
import { serveProtected } from "./protected-server.js";
import { connectWatched } from "./watched-client.js";

const issuer = await startDevIssuer(SCOPES);
const server = await serveProtected({ issuer: issuer.url });
console.log(`\nThe server at ${server.url} trusts a development issuer at ${issuer.url}.`);

for (const [title, credentials] of [
  ["Client credentials: a service acts for itself", issuer.service],
  ["Enterprise-managed authorization: an application acts for a user", await issuer.signIn("user")],
] as const) {
  console.log(`\n# ${title}\n`);
  const client = await connectWatched(server.url, credentials, [createClientExtension()]);
  await client.callTool({ name: "greet" });
  await client.close();
}

console.log("\n# The client has the extension, but no credentials\n");
await connectClient(new StreamableHTTPClientTransport(server.url), [createClientExtension()]).then(
  () => Promise.reject(new Error("The server let in a client without a token")),
  (error) => console.log(`  The server refused: ${error.message}`),
);

await server.close();
await issuer.close();
