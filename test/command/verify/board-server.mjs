import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { toNodeHandler } from "@modelcontextprotocol/node";
import {
  acceptedContent,
  createMcpHandler,
  inputRequired,
  isLegacyRequest,
  McpServer,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

/** A notice board on the official SDK. A faulty one has one fault for each kind of step. */

export const ID = "com.example/board";
export const TOKENS = { ada: "token-of-ada-1815", bob: "secret-4711-for-bob" };

const text = (value, more) => ({ content: [{ type: "text", text: String(value) }], ...more });
const newBoard = () => ({ notes: new Map(), running: 0, readyAt: 0 });

function createBoard({ isFaulty, board, caller, bus }) {
  const capabilities = {
    extensions: { [ID]: {} },
    tools: { listChanged: true },
    prompts: { listChanged: true },
  };
  const server = new McpServer({ name: "board", version: "1" }, { capabilities });
  const tool = (name, handler) =>
    server.registerTool(name, { inputSchema: z.looseObject({}) }, handler);

  tool("rearrange", async () => {
    if (isFaulty) await (bus ? bus.promptsChanged() : server.sendPromptListChanged());
    else await (bus ? bus.toolsChanged() : server.sendToolListChanged());
    return text("done");
  });
  tool("work", async ({ ms }, { mcpReq }) => {
    board.running++;
    for (const progress of isFaulty ? [2, 1] : [1, 2]) {
      const params = { progressToken: mcpReq._meta.progressToken, progress };
      await mcpReq.notify({ method: "notifications/progress", params });
    }
    const signal = isFaulty ? undefined : mcpReq.signal;
    await delay(ms, undefined, { signal, ref: false }).catch(() => {});
    board.running--;
    return text(isFaulty ? "broken" : "done");
  });
  tool("running", () => text(board.running));
  tool("sign", ({ quietly }, { mcpReq }) => {
    const name = acceptedContent(mcpReq.inputResponses, "who")?.name;
    if (name) return text(isFaulty ? "Nobody" : `${name} ${mcpReq.requestState()}`);
    if (Boolean(quietly) !== isFaulty) return text("Anonymous");
    const requestedSchema = { type: "object", properties: { name: { type: "string" } } };
    const who = inputRequired.elicit({ message: "Who?", requestedSchema });
    return inputRequired({ inputRequests: { who }, requestState: "signed" });
  });
  tool("post", () => {
    const id = isFaulty ? String(board.notes.size) : randomUUID();
    board.notes.set(id, caller);
    return text(id, { structuredContent: { notes: { [id]: { pinned: false } } } });
  });
  tool("pin", ({ notes }) => {
    const own = Object.keys(notes).filter((id) => isFaulty || board.notes.get(id) === caller);
    const pinned = own.filter((id) => board.notes.has(id)).map((id) => [id, { pinned: !isFaulty }]);
    return text(`for ${caller}`, { structuredContent: { notes: Object.fromEntries(pinned) } });
  });
  tool("start", () => {
    board.readyAt = isFaulty ? Number.POSITIVE_INFINITY : Date.now() + 150;
    return text("started", { structuredContent: { readyInMs: 150 } });
  });
  tool("ready", () => text(Date.now() >= board.readyAt));
  tool("tenant", (_, { mcpReq }) =>
    text(isFaulty ? "" : (mcpReq._meta?.[`${ID}-tenant`] ?? "none")),
  );
  return server;
}

export async function serveBoard({ isFaulty = false, hasSessionStream = true } = {}) {
  const board = newBoard();
  const sessions = new Map();
  const modern = createMcpHandler(({ authInfo }) =>
    createBoard({ isFaulty, board, caller: authInfo.token, bus: modern.notify }),
  );
  const fetch = async (request) => {
    const token = request.headers.get("authorization")?.replace("Bearer ", "");
    if (!Object.values(TOKENS).includes(token)) return new Response("Who?", { status: 401 });
    if (request.method === "GET" && !hasSessionStream) return new Response(null, { status: 405 });
    if (!(await isLegacyRequest(request))) {
      return modern.fetch(request, { authInfo: { token, clientId: token, scopes: [] } });
    }
    let transport = sessions.get(request.headers.get("mcp-session-id"));
    if (!transport) {
      transport = new WebStandardStreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (id) => sessions.set(id, transport),
        onsessionclosed: (id) => sessions.delete(id),
      });
      await createBoard({ isFaulty, board, caller: token }).connect(transport);
    }
    return transport.handleRequest(request);
  };
  const server = createServer(toNodeHandler({ fetch }));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}/mcp`,
    sessions,
    async close() {
      await modern.close();
      server.closeAllConnections();
      server.close();
    },
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const board = newBoard();
  serveStdio(() => createBoard({ isFaulty: process.argv[2] === "faulty", board }));
}
