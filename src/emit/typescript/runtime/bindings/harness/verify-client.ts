// The application that `mcp-extension verify --client` runs against its mock server. It sends the
// messages that it is told to, and prints what the extension hands to it.
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { createClientExtension } from "../../client.js";
import { EXTENSION } from "../extension.js";
import { mapObjects } from "../runtime/core/core-objects.js";
import { entriesOn, type NamedEntry } from "../runtime/core/meta.js";
import { connectClient, type Revision } from "./client.js";

type Request = { method: string; params?: Record<string, unknown> };

const { MCP_CONFORMANCE_CONTEXT = "{}", MCP_CONFORMANCE_PROTOCOL_VERSION } = process.env;
const { settings, requests = [], notifications = [] } = JSON.parse(MCP_CONFORMANCE_CONTEXT);
const report = (line: object) => console.log(JSON.stringify(line));

// After a notification `low`, `add` names a listener `onLow` or a function `notifyLow`. A method's
// function has its name.
const capitalize = (name: string) => name.replace(/^./, (first) => first.toUpperCase());
const listeners = Object.entries<{ method: string }>(EXTENSION.notifications).map(
  ([name, { method }]) => [
    `on${capitalize(name)}`,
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

const notifiers = Object.entries<{ method: string }>(EXTENSION.clientNotifications ?? {});
for (const [name, { method }] of notifiers) {
  const asked = (notifications as Request[]).find((each) => each.method === method);
  if (asked) await functionFor(`notify${capitalize(name)}`, method)(asked.params);
}
for (const request of requests as Request[]) {
  const name = methods.get(request.method);
  await (name ? sendOwn(name, request) : sendCore(request));
}
await client.close();

function functionFor(name: string, method: string): (params: unknown) => Promise<unknown> {
  const send = Reflect.get(extension, name);
  if (typeof send !== "function") throw new Error(`src/client.ts has no ${name}() for ${method}`);
  return send;
}

async function sendOwn(name: string, { method, params }: Request): Promise<void> {
  const send = functionFor(name, method);
  try {
    report({ result: method, value: await send(params) });
  } catch (error) {
    console.error(String(error));
  }
}

async function sendCore(request: Request): Promise<void> {
  const result = await client.request(request as { method: "tools/call" });
  const value = extension.metaOf(result);
  if (value !== undefined) report({ meta: extension.id, value });
  const entries = entriesOn(EXTENSION.resultMeta, request.method);
  reportValues(entries, (name) => extension.metaOf(result, name));
  await mapObjects(request.method, result, (object, on) => {
    const read = (name: never) => extension.objectMetaOf(object as never, name);
    reportValues(entriesOn(EXTENSION.objectMeta, on), read, on);
    return object;
  });
}

function reportValues(entries: NamedEntry[], read: (name: never) => unknown, on?: string): void {
  for (const [name, { key, member }] of entries) {
    const value = read(name as never);
    if (value !== undefined) report({ [member ? "member" : "meta"]: key, on, value });
  }
}
