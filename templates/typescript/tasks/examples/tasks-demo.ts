import { type ClientExtension, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { createClientExtension } from "../src/client.js";
import { connectClient, type Revision } from "../src/generated/harness/client.js";
import { printWire } from "../src/generated/harness/wire.js";
import { serveHttp } from "../src/generated/http.js";
import { type CallOptions, callTool } from "../src/generated/tasks/client.js";
import { HANDSHAKE_REVISIONS, PROTOCOL_REVISIONS } from "../src/generated/types.js";
import { createCountingFactory } from "./tasks-server.js";

const server = await serveHttp(createCountingFactory());

/** Stands in for a user who says no. The same handler answers a task and a request of the server. */
const user: ClientExtension = {
  id: "com.example/demo-user",
  setup({ client }) {
    client.registerCapabilities({ elicitation: {} });
    client.setRequestHandler("elicitation/create", ({ params }) => {
      console.log(`  Question: ${params.message}`);
      return { action: "decline" };
    });
  },
};

async function connect(revision: Revision) {
  const extension = createClientExtension();
  const tasks = new TasksClientExtension();
  const transport = printWire(new StreamableHTTPClientTransport(server.url));
  const client = await connectClient(transport, [extension, tasks, user], revision);
  const count = (args: Record<string, number>, options?: CallOptions) =>
    callTool({ extension, tasks }, { name: "count", arguments: args }, options).then(
      (result) => console.log("  Result:", result.content[0]),
      (error) => console.log(`  No result: ${error.message}`),
    );
  return { client, count };
}

const printProgress: CallOptions = {
  onProgress: ({ message }) => console.log(`  Progress: ${message}`),
};

console.log("\n# A long-running tool answers with a task, and the client polls\n");
const modern = await connect(PROTOCOL_REVISIONS[0]);
await modern.count({ to: 4 }, printProgress);

console.log("\n# Two tasks run at once, and one fails. Only the server's log says why\n");
await Promise.all([modern.count({ to: 1 }), modern.count({ failAt: 1 })]);

console.log("\n# A task is input_required, and the client answers with tasks/update\n");
await modern.count({ askAt: 1 });

console.log("\n# The client cancels a task\n");
const stop = new AbortController();
await modern.count({ to: 1000 }, { signal: stop.signal, onProgress: () => stop.abort() });
await modern.client.close();

for (const revision of PROTOCOL_REVISIONS.filter((each) => HANDSHAKE_REVISIONS.includes(each))) {
  console.log(`\n# There are no tasks on ${revision}, so the same call waits for its result\n`);
  const legacy = await connect(revision);
  await legacy.count({ to: 2 }, printProgress);
  await legacy.client.close();
}

await server.close();
