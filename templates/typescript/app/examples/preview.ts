import { parseArgs } from "node:util";
import { servePreview } from "./preview-server.js";
import { createServerFactory } from "./server.js";

try {
  const { values } = parseArgs({ options: { port: { type: "string", default: "0" } } });
  const { url } = await servePreview(createServerFactory(), Number(values.port));
  console.log(`Open ${url} to see the view. Reload the page after you edit view/.`);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
