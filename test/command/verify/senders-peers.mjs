// A server and a client of an extension whose messages go both ways. The first argument is
// "server" or "client", and the second a fault.
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ID = "com.example/desk";
export const [FOCUS, MOVED, PICK] = [
  "notifications/desk/focus",
  "notifications/desk/moved",
  "desk/pick",
];
const CORE = "io.modelcontextprotocol/";
const capabilities = { tools: {}, extensions: { [ID]: {} } };

/** Gives a function from a message to those that are sent for it. */
function createDesk(fault) {
  let focus = "";
  return ({ id, method, params = {} }) => {
    const isActive = params._meta?.[`${CORE}clientCapabilities`]?.extensions?.[ID] !== undefined;
    if (method === FOCUS) {
      const isValid = typeof params.uri === "string";
      if (fault === "crashes" && !isValid) process.exit(1);
      if (isActive && isValid && fault !== "deaf") focus = params.uri;
      return fault === "answers" ? [{ id: null, result: {} }] : [];
    }
    const cached = { ttlMs: 0, cacheScope: "private" };
    const result = {
      "server/discover": { ...cached, supportedVersions: ["2026-07-28"], capabilities },
      "tools/list": { ...cached, tools: [{ name: "move", inputSchema: { type: "object" } }] },
      "tools/call": { content: [{ type: "text", text: focus }] },
    }[method];
    if (!result) return [{ id, error: { code: -32601, message: "Method not found" } }];
    const notifies = method === "tools/call" && fault !== "mute" && (isActive || fault === "leaks");
    const notification = { method: fault === "reversed" ? FOCUS : MOVED, params: { uri: "a" } };
    return [
      ...(notifies ? [notification] : []),
      { id, result: { resultType: "complete", ...result } },
    ];
  };
}

const print = (message) => JSON.stringify({ jsonrpc: "2.0", ...message });

export async function serveDesk(fault) {
  const answer = createDesk(fault);
  const methods = [];
  const server = createServer(async (request, response) => {
    const message = JSON.parse(Buffer.concat(await request.toArray()));
    methods.push(message.method);
    const sent = answer(message);
    if (sent.length === 0)
      return response
        .writeHead({ refuses: 400, throttles: 429 }[fault] ?? 202)
        .end(fault === "talks" ? "Accepted" : "");
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(sent.map((each) => `data: ${print(each)}\n\n`).join(""));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, methods, close };
}

async function runClient(fault, url) {
  const { notifications } = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT);
  const _meta = {
    [`${CORE}protocolVersion`]: "2026-07-28",
    [`${CORE}clientCapabilities`]: { extensions: { [ID]: {} } },
  };
  const post = (message) =>
    fetch(url, {
      method: "POST",
      body: print(message),
      headers: {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        "mcp-protocol-version": "2026-07-28",
        "mcp-method": message.method,
      },
    });
  const discovery = await post({ id: 1, method: "server/discover", params: { _meta } });
  const isActive = (await discovery.json()).result.capabilities.extensions?.[ID];
  if (fault === "mute" || (!isActive && fault !== "leaks")) return;
  for (const { method, params } of notifications) {
    await post({
      method: fault === "reversed" ? MOVED : method,
      params: { ...(fault !== "invalid" && params), ...(fault !== "undeclared" && { _meta }) },
    });
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [side, fault, url] = process.argv.slice(2);
  if (side === "client") await runClient(fault, url);
  else {
    const answer = createDesk(fault);
    for await (const line of createInterface(process.stdin)) {
      for (const message of answer(JSON.parse(line))) console.log(print(message));
    }
  }
}
