import type { Client, FetchLike, Transport } from "@modelcontextprotocol/client";
import type { McpServer, RegisteredTool, Tool } from "@modelcontextprotocol/server";
import type { Parser } from "./unknown-members.js";

// Every use of a member that the SDK does not make public, and so may change in any release. Each
// function checks its member at once, so that a client fails before it has started anything.

/** The SDK retries inside `request`, and has no public way to see the result or change the retry. */
export function wrapRetries(
  client: Client,
  paramsFor: (request: { method: string; params?: object }, result: object) => Promise<unknown>,
): void {
  const member = "_resolveNonCompleteResult";
  assertPresent(typeof client[member] === "function", `Client.${member}`, "retryMeta");
  const resolve = client[member].bind(client);
  client[member] = (decoded, flow) => {
    const { kind, ...members } = decoded;
    let result: object = { resultType: kind, ...members };
    const retry: typeof flow.retry = async (params, options) => {
      const changed = await paramsFor({ method: flow.request.method, params }, result);
      result = (await flow.retry(changed as typeof params, options)) as object;
      return result;
    };
    return resolve(decoded, { ...flow, retry });
  };
}

/**
 * `request` takes a schema for the result, but only in place of the SDK's own, which differs by
 * protocol version and is not exported. This changes whichever of them is about to be used.
 */
export function wrapResultSchemas(
  client: Client,
  wrap: (method: string, schema: Parser) => Parser,
): void {
  const member = "_requestWithSchemaViaCodec";
  assertPresent(typeof client[member] === "function", `Client.${member}`, "hooks and members");
  const send = client[member].bind(client);
  client[member] = (
    codec: unknown,
    request: { method: string },
    schema: Parser,
    ...rest: unknown[]
  ) => send(codec, request, wrap(request.method, schema), ...rest);
}

/** Finds the handler from `client.setRequestHandler`, with the SDK's checks around it. */
export function requestHandlersOf(client: Client): Client["_getRequestHandler"] {
  const member = "_getRequestHandler";
  assertPresent(typeof client[member] === "function", `Client.${member}`, "a task's questions");
  return client[member].bind(client);
}

/** Only the code that makes an HTTP transport can pass it a `fetch`, so this wraps the one it holds. */
export function wrapFetch(transport: Transport, wrap: (given: FetchLike) => FetchLike): void {
  const holder = transport as { _fetch?: FetchLike };
  assertPresent("_fetch" in holder, "StreamableHTTPClientTransport._fetch", "Retry-After");
  holder._fetch = wrap(holder._fetch ?? ((url, init) => fetch(url, init)));
}

/** A tool as `tools/list` has it before any middleware. The SDK can list all, but not look up one. */
export function registeredTool(mcp: McpServer, name: string): Tool | undefined {
  const member = "_registeredTools";
  const tools: Record<string, RegisteredTool> = mcp[member];
  assertPresent(tools !== undefined, `McpServer.${member}`, "toolMeta", "server");
  const tool = Object.hasOwn(tools, name) ? tools[name] : undefined;
  if (!tool) return undefined;
  const { title, description, outputSchemaJson, annotations, icons, execution, _meta } = tool;
  const inputSchema = mcp.toolInputSchemaJson(name) ?? { type: "object", properties: {} };
  const schemas = { inputSchema, outputSchema: outputSchemaJson };
  return { name, title, description, ...schemas, annotations, icons, execution, _meta } as Tool;
}

function assertPresent(isPresent: boolean, member: string, purpose: string, side = "client"): void {
  if (isPresent) return;
  throw new Error(
    `This version of @modelcontextprotocol/${side} has no ${member}, which the extension needs for ${purpose}. Install a version that the extension's peerDependencies allow.`,
  );
}
