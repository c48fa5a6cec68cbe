// A server for the `basic` template, written from its spec without the SDK. `fault` breaks one rule.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ID = "com.example/rate-hints";
const STATUS = `${ID}/status`;
const LOW = `notifications/${ID}/low`;
const CORE = "io.modelcontextprotocol/";
const MODERN = "2026-07-28";
const LEGACY = ["2025-11-25", "2025-06-18"];
const INFO = { name: "rate-hints-server", version: "1.0.0" };

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const failure = (code, message, data) => ({ error: { code, message, data } });

/** Gives `answer(message, session)`, which gives the messages to send, in order. */
export function createLogic({
  fault,
  revision: spoken = MODERN,
  limit = 100,
  windowMs = 60_000,
  calls = [],
} = {}) {
  const is = (name) => fault === name;
  let remaining = limit;
  let windowEnd = Date.now() + windowMs;
  let remembered;

  function refill() {
    if (Date.now() < windowEnd) return;
    remaining = limit;
    windowEnd = Date.now() + windowMs;
  }

  function spend() {
    if (is("never counts")) return;
    if (is("refills an empty budget") && remaining === 0) remaining = limit;
    remaining -= is("counts twice") ? 2 : 1;
    if (!is("counts below zero")) remaining = Math.max(0, remaining);
  }

  /** The client's settings, if the extension is active. */
  function activeSettings(capabilities, isModern) {
    let settings = capabilities?.extensions?.[ID];
    if (isModern && is("carries a declaration over")) settings ??= remembered;
    if (isModern && is("carries settings over") && isObject(settings)) {
      settings = { ...remembered, ...settings };
    }
    if (is("takes any extension for its own") && capabilities?.extensions) settings ??= {};
    if (is("takes true for settings") && settings === true) return {};
    if (!isObject(settings)) return undefined;
    const { warnBelow = 0, revision = "1", ...unknown } = settings;
    if (revision !== "1" && !is("takes an unknown revision")) return undefined;
    const isValid =
      is("accepts invalid settings") ||
      ((Number.isInteger(warnBelow) ||
        (is("accepts a fraction") && typeof warnBelow === "number")) &&
        (warnBelow >= 0 || is("accepts a negative number")));
    if (!isValid && is("rejects invalid settings")) return "rejected";
    if (
      !isValid ||
      (is("drops unknown settings' declaration") && Object.keys(unknown).length > 0)
    ) {
      return undefined;
    }
    remembered = settings;
    return { warnBelow };
  }

  function capabilities(isModern, isActive, isOffered = true) {
    const isHidden =
      !isOffered ||
      is(isModern ? "hides in discover" : "hides in initialize") ||
      (is("advertises only to those who declare") && !isActive);
    const settings = is("declares invalid settings")
      ? { limit: String(limit) }
      : { limit, windowMs };
    const member = is("advertises under experimental") ? "experimental" : "extensions";
    return { tools: {}, ...(!isHidden && { [member]: { [ID]: settings } }) };
  }

  function refusal() {
    const named = is("refuses without the name") ? {} : { [ID]: {} };
    const data = is("refuses without data")
      ? undefined
      : { requiredCapabilities: { extensions: named } };
    return failure(is("refuses with a stale code") ? -32003 : -32021, `Declare ${ID}`, data);
  }

  function status(params, settings) {
    if (is("lacks status")) return failure(-32601, "Method not found");
    const isInvalid = "tool" in params && typeof params.tool !== "string";
    if (isInvalid && (settings || is("validates before it refuses"))) {
      return failure(-32602, "The tool is no string");
    }
    if (!settings && is("refuses as an unknown method")) return failure(-32601, "Method not found");
    if (!settings && !is("answers undeclared requests")) return refusal();
    if (is("fails status")) return failure(-32603, "Internal error");
    if (is("rejects unknown params") && Object.keys(params).some((key) => key !== "_meta")) {
      return failure(-32602, "Unknown field");
    }
    if (is("counts status")) spend();
    const resetsInMs = is("gives a time of day") ? windowEnd : Math.max(0, windowEnd - Date.now());
    const figures = { remaining: is("gives stale figures") ? limit : remaining, resetsInMs };
    return { result: is("omits a status field") ? { remaining } : figures };
  }

  function callTool({ name, arguments: args }, settings, isModern, notify) {
    calls.push(name);
    if (!settings && is("refuses undeclared tool calls")) return refusal();
    if (name === "ask" && isModern) {
      if (is("counts interim results")) spend();
      return { result: { resultType: "input_required", requestState: "waiting" } };
    }
    if (name === "locked") {
      if (is("counts errors")) spend();
      return failure(4030, "Locked");
    }
    if (name !== "greet") return failure(-32602, "Unknown tool");
    const isError = typeof (args?.name ?? "") !== "string";
    const own = { "com.example/trace": "t" };
    const result = { content: [{ type: "text", text: "Hello!" }], isError, _meta: own };
    if (!settings) {
      if (is("leaks _meta")) own[ID] = { remaining };
      if (is("leaks the notification")) notify({ remaining, warnBelow: 1 });
      return { result };
    }
    const before = remaining;
    if (!(isError && is("skips error results"))) spend();
    const { warnBelow } = settings;
    const isLow = is("warns at the threshold") ? remaining <= warnBelow : remaining < warnBelow;
    if (isLow && warnBelow > 0 && !is("never warns")) {
      const figure = is("warns with a wrong figure") ? before + 1 : remaining;
      notify(is("warns without the threshold") ? { remaining } : { remaining: figure, warnBelow });
    }
    const figure = is("reports the figure before the call") ? before : remaining;
    const entry = { remaining: is("gives _meta as text") ? String(figure) : figure };
    if (is("replaces _meta")) result._meta = {};
    if (!is("omits _meta") && !(isError && is("omits _meta on errors"))) {
      result._meta[is("uses another _meta key") ? "rate-hints" : ID] = entry;
    }
    return { result };
  }

  return function answer({ id, method, params = {} }, session) {
    if (id === undefined) return [];
    refill();
    const isModern = params._meta?.[`${CORE}protocolVersion`] === spoken;
    if (method === "initialize") session.capabilities = params.capabilities;
    const declared = isModern ? params._meta[`${CORE}clientCapabilities`] : session.capabilities;
    const settings = activeSettings(declared, isModern);
    const notifications = [];
    const notify = (own) => notifications.push({ jsonrpc: "2.0", method: LOW, params: own });
    const cache = isModern ? { ttlMs: 0, cacheScope: "private" } : {};

    const handle = () => {
      if (settings === "rejected") return failure(-32602, "Invalid settings");
      if (method === "server/discover" && isModern && !is("lacks discover")) {
        if (!settings && is("refuses discover")) return refusal();
        const offered = capabilities(true, settings);
        return { result: { supportedVersions: [spoken], capabilities: offered, ...cache } };
      }
      if (method === "initialize") {
        const protocolVersion = LEGACY.find((own) => own === params.protocolVersion) ?? LEGACY[0];
        const offered = capabilities(false, settings, session.isOffered);
        return { result: { protocolVersion, capabilities: offered, serverInfo: INFO } };
      }
      if (method === "tools/list") {
        const inputSchema = { type: "object", properties: { name: { type: "string" } } };
        const tools = ["greet", "ask", "locked", "erase"].map((name) => ({ name, inputSchema }));
        return { result: { tools, ...cache } };
      }
      if (method === "tools/call") return callTool(params, settings, isModern, notify);
      if (method === STATUS && session.isOffered !== false) return status(params, settings);
      return failure(-32601, "Method not found");
    };

    const response = { jsonrpc: "2.0", id, ...handle() };
    const isStatus = method === STATUS;
    if (isModern && response.result && !(isStatus && is("omits resultType"))) {
      response.result.resultType ??= "complete";
    }
    if (isStatus && is("omits jsonrpc")) delete response.jsonrpc;
    if (isStatus && is("changes the id")) response.id = String(id);
    if (isStatus && is("answers twice")) notifications.push(response);
    if (response.error && is("omits an error's message")) delete response.error.message;
    return is("warns after the result")
      ? [response, ...notifications]
      : [...notifications, response];
  };
}

/** Listens on 127.0.0.1. `intercept(request, response, message)` returns true to answer itself. */
export async function serveHttp({ intercept, isStateless, ...options } = {}) {
  const is = (name) => options.fault === name;
  const answer = createLogic(options);
  const sessions = new Map();
  const event = (message) => `event: message\r\ndata: ${JSON.stringify(message)}\r\n\r\n`;
  const stream = { "content-type": "text/event-stream" };

  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const message = body ? JSON.parse(body) : {};
    if (intercept?.(request, response, message)) return;
    const { headers } = request;
    let session = sessions.get(headers["mcp-session-id"]);
    if (request.method === "DELETE") sessions.delete(headers["mcp-session-id"]);
    if (request.method === "GET" && session && is("warns on another stream")) {
      session.stream = response.writeHead(200, stream);
      return response.flushHeaders();
    }
    if (request.method !== "POST") return response.writeHead(405).end();

    const isModern = headers["mcp-protocol-version"] === (options.revision ?? MODERN);
    const name = message.method === "tools/call" ? message.params.name : undefined;
    if (isModern && (headers["mcp-method"] !== message.method || headers["mcp-name"] !== name)) {
      return response.writeHead(400).end();
    }
    if (isModern || isStateless || is("offers without sessions")) {
      session = { isOffered: isModern || !isStateless };
    } else if (message.method === "initialize") {
      const id = randomUUID();
      session = {};
      sessions.set(id, session);
      response.setHeader("mcp-session-id", id);
    } else if (!session || !LEGACY.includes(headers["mcp-protocol-version"])) {
      return response.writeHead(404).end();
    }

    const messages = answer(message, session);
    if (session.stream && messages.length > 1) session.stream.write(event(messages.shift()));
    if (messages.length === 0) return response.writeHead(202).end();
    if (messages.length > 1)
      return response.writeHead(200, stream).end(messages.map(event).join(""));
    const statuses = { "-32021": is("refuses with status 200") ? 200 : 400, "-32601": 404 };
    const status = (isModern && statuses[messages[0].error?.code]) || 200;
    const type = is("sends a wrong type") ? "text/plain" : "application/json; charset=utf-8";
    response.writeHead(status, { "content-type": type }).end(JSON.stringify(messages[0]));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}/mcp`,
    sessions,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export function serveLines(input, output, options) {
  const answer = createLogic(options);
  const session = {};
  if (options.fault === "logs to stdout") output.write("Listening\n");
  return createInterface({ input }).on("line", (line) => {
    const messages = answer(JSON.parse(line), session);
    for (const message of messages) output.write(`${JSON.stringify(message)}\n`);
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  serveLines(process.stdin, process.stdout, { fault: process.argv[2] });
}
