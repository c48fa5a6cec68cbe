import { parseArgs } from "node:util";
import { createServerFactory } from "../../../examples/server.js";
import { serveHttp } from "../http.js";
import { serveStdio } from "../stdio.js";

try {
  const { values } = parseArgs({ options: { http: { type: "string" } } });
  if (values.http === undefined) {
    // Unlike `server.connect()`, this also serves the protocol versions that have no handshake.
    serveStdio(createServerFactory());
  } else {
    const { url } = await serveHttp(createServerFactory(), { port: Number(values.http) });
    console.error(`Serving ${url}`);
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
