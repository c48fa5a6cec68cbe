import { auth } from "@modelcontextprotocol/client";
import { providerFor } from "../src/generated/auth/client.js";
import { example, verify } from "../src/generated/harness/verifier.js";
import { SCOPES } from "../src/server-auth.js";
import { startDevIssuer } from "./dev-issuer/index.js";
import { serveProtected } from "./protected-server.js";

const issuer = await startDevIssuer(SCOPES);
const server = await serveProtected({ issuer: issuer.url });
const provider = providerFor(issuer.service);
await auth(provider, { serverUrl: server.url, scope: SCOPES.join(" ") });
const token = (await provider.tokens())?.access_token;
await verify("--url", server.url.href, "--header", `Authorization: Bearer ${token}`);
await server.close();
await issuer.close();

await verify("--client", "--", ...example("verify-client.ts"));
