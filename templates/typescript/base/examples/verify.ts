import { serveHttp } from "../src/generated/http.js";
import { createServerFactory } from "./server.js";
import { example, verify } from "./verifier.js";

const server = await serveHttp(createServerFactory());
await verify("--url", server.url.href, "--", ...example("start.ts"));
await server.close();

await verify("--client", "--", ...example("verify-client.ts"));
