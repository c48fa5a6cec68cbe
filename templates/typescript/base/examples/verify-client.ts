// The application that `mcp-extension verify --client` runs against its mock server. It makes the
// requests that it is told to, and prints what the extension hands to it.
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { createClientExtension } from "../src/client.js";
import { EXTENSION } from "../src/generated/extension.js";
import { connectClient, type Revision } from "./client.js";

type Request = { method: string; params?: Record<string, unknown> };

const { MCP_CONFORMANCE_CONTEXT = "{}", MCP_CONFORMANCE_PROTOCOL_VERSION } = process.env;
const { settings, requests = [] } = JSON.parse(MCP_CONFORMANCE_CONTEXT);
const report = (line: object) => console.log(JSON.stringify(line));

// `add` names a listener `onLow` after the notification `low`, and a function after each method.
const listeners = Object.entries<{ method: string }>(EXTENSION.notifications).map(
  ([name, { method }]) => [
    `on${name.replace(/^./, (first) => first.toUpperCase())}`,
    (value: unknown) => report({ notification: method, value }),
  ],
);
const extension = createClientExtension({ settings, ...Object.fromEntries(listeners) });
const methods = new Map(
  Object.entries<{ method: string }>(EXTENSION.methods).map(([name, { method }]) => [method, name]),
);

const transport = new StreamableHTTPClientTransport(new URL(process.argv.at(-1) ?? ""));
const revision = MCP_CONFORMANCE_PROTOCOL_VERSION as Revision | undefined;
const client = await connectClient(transport, [extension], revision);
report({ active: extension.negotiation().state === "active" });

for (const request of requests as Request[]) {
  const name = methods.get(request.method);
  await (name ? sendOwn(name, request) : sendCore(request));
}
await client.close();

async function sendOwn(name: string, { method, params }: Request): Promise<void> {
  const send = Reflect.get(extension, name);
  if (typeof send !== "function") throw new Error(`src/client.ts has no ${name}() for ${method}`);
  try {
    report({ result: method, value: await send(params) });
  } catch (error) {
    console.error(String(error));
  }
}

async function sendCore(request: Request): Promise<void> {
  const result = await client.request(request as { method: "tools/call" });
  const entries = Object.entries<{ key: string }>(EXTENSION.resultMeta ?? {});
  const delivered = [
    { meta: extension.id, value: extension.metaOf(result) },
    ...entries.map(([name, { key }]) => ({
      meta: key,
      value: extension.metaOf(result, name as never),
    })),
  ];
  for (const line of delivered) if (line.value !== undefined) report(line);
}
