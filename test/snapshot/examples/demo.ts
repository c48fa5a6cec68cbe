import { createClientExtension } from "../src/client.js";
import { connectClient, REVISIONS } from "../src/generated/harness/client.js";
import { serveInMemory } from "../src/generated/harness/example-server.js";
import { printWire } from "../src/generated/harness/wire.js";
import { createServerFactory, examples } from "./server.js";

const factory = createServerFactory();
const openTransport = () => printWire(serveInMemory(factory));

for (const revision of REVISIONS) {
  console.log(`\n# Both peers have the extension, on ${revision}\n`);
  const extension = createClientExtension();
  const client = await connectClient(openTransport(), [extension], revision);
  console.log("  Negotiation:", JSON.stringify(extension.negotiation()));
  await client.callTool({ name: "greet" });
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
