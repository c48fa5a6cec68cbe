import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { createClientExtension } from "../src/client.js";
import { clientSettings, EXAMPLES } from "../src/generated/examples.js";
import { connectClient, REVISIONS } from "../src/generated/harness/client.js";
import { printWire } from "../src/generated/harness/wire.js";
import { serveHttp } from "../src/generated/http.js";
import { createServerFactory, examples } from "./server.js";

const server = await serveHttp(createServerFactory());
const openTransport = () => printWire(new StreamableHTTPClientTransport(server.url));

for (const revision of REVISIONS) {
  console.log(`\n# Both peers have the extension, on ${revision}\n`);
  const extension = createClientExtension({
    settings: { ...clientSettings, warnBelow: 100 },
    onLow: ({ remaining }) => console.log(`  Warning: ${remaining} calls are left.`),
  });
  const client = await connectClient(openTransport(), [extension], revision);
  console.log("  Negotiation:", JSON.stringify(extension.negotiation()));

  const result = await client.callTool({ name: "greet" });
  console.log("  On the tool result:", extension.metaOf(result));

  const { remaining, resetsInMs } = await extension.status(EXAMPLES.methods.status.params);
  console.log("  Status:", { remaining, resetsInMs });
  for (const { demo } of examples) await demo?.(client, extension);
  await client.close();
}

console.log("\n# The client lacks the extension\n");
const plainClient = await connectClient(openTransport(), []);
await plainClient.callTool({ name: "greet" }).then(
  () => console.log("  The server fell back to core behavior."),
  (error) => console.log(`  The server refused: ${error.message}`),
);
await plainClient.close();

await server.close();
