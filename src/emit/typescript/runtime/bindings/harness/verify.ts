import { createServerFactory } from "../../../examples/server.js";
import { serveHttp } from "../http.js";
import { example, verify } from "./verifier.js";

const server = await serveHttp(createServerFactory());
await verify("--url", server.url.href, "--", ...example("start.ts"));
await server.close();

await verify("--client", "--", ...example("verify-client.ts"));
