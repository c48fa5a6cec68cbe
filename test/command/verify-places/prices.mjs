// A server and a client for schema.json, without the SDK. `fault` is "WHAT DEFINITION [OBJECT]".
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";

export const ID = "com.example/prices";
const CORE = "io.modelcontextprotocol";
const MODERN = "2026-07-28";
const INFO = { name: "prices", version: "1.0.0" };

const isCount = (value) => Number.isInteger(value) && value >= 0;
const isText = (value) => typeof value === "string";

const VALUES = {
  Tier: { meta: ID, good: { level: 1 }, fits: (v) => isCount(v?.level) && v.level > 0 },
  Receipt: { meta: ID, good: { total: 2 }, fits: (v) => isCount(v?.total) },
  Origin: { meta: "com.example/origin", good: "shop", fits: isText, isRequired: true },
  Badge: { meta: "com.example/badge", good: "new", fits: isText, isForAll: true },
  Tenant: { meta: "com.example/tenant", good: "acme", fits: isText, isRequired: true },
  Cost: { member: "cost", good: 2, fits: isCount, isRequired: true },
  Budget: { member: "budget", good: 9, fits: isCount, isRequired: true },
  Note: { member: "note", good: "hi", fits: isText },
  Charged: { member: "charged", good: 2, fits: isCount },
};
const IN_REQUESTS = { "tools/call": ["Tenant", "Budget", "Note"], "tools/list": ["Tenant"] };
const IN_RESULTS = { "tools/call": ["Receipt", "Charged"] };
const ON_OBJECTS = {
  Tool: ["Tier", "Badge", "Cost"],
  Resource: ["Tier"],
  ResourceTemplate: ["Tier"],
  Prompt: ["Tier"],
  ContentBlock: ["Origin"],
  ResourceContents: ["Origin"],
};

function objectsIn(result) {
  return Object.entries({
    Tool: result.tools,
    Resource: result.resources,
    ResourceTemplate: result.resourceTemplates,
    Prompt: result.prompts,
    ContentBlock: result.content ?? result.messages?.map(({ content }) => content),
    ResourceContents: result.contents,
  }).flatMap(([on, objects = []]) => objects.map((object) => [on, object]));
}

const read = (holder, { meta, member }) => (meta ? holder._meta?.[meta] : holder[member]);

function write(holder, { meta, member }, value) {
  if (meta) holder._meta = { ...holder._meta, [meta]: value };
  else holder[member] = value;
}

/** Every list has two pages. A fault on an object shows only on a second one. */
function coreResult(method, { cursor, name, uri }) {
  const page = (member, make) =>
    cursor === undefined
      ? { [member]: [make("first")], nextCursor: "" }
      : { [member]: [make("second")] };
  const _meta = { "org.example/other": 1 };
  const text = (text) => ({ type: "text", text });
  const message = (content) => ({ role: "user", content });
  return {
    "tools/list": page("tools", (name) => ({ name, inputSchema: { type: "object" }, _meta })),
    "resources/list": page("resources", (name) => ({ name, uri: `shop://${name}` })),
    "resources/templates/list": page("resourceTemplates", (name) => ({
      name,
      uriTemplate: `shop://${name}/{id}`,
    })),
    "prompts/list": page("prompts", (name) => ({ name })),
    "tools/call": { content: [text("first"), text("second")] },
    "prompts/get": { messages: [message(text(`${name} prompt`))] },
    "resources/read": { contents: [{ uri, text: uri }] },
  }[method];
}

export async function servePrices(fault = "") {
  const requests = [];
  const sessions = new Map();
  const [what, faulty, where] = fault.split(" ");
  const is = (name, definition) => what === name && faulty === definition;

  function add(holder, name, isActive, isAffected) {
    const value = VALUES[name];
    const has = (kind) => isAffected && is(kind, name);
    if (is("never-sends", name) || has("omits")) return;
    if (!isActive && !value.isForAll && !has("leaks")) return;
    if (isActive && has("replaces-meta")) delete holder._meta;
    write(holder, value, has("spoils") ? [] : value.good);
  }

  function refuses(name, params) {
    const value = read(params, VALUES[name]);
    if (is("always-refuses", name)) return true;
    if (value !== undefined) return !VALUES[name].fits(value) && !is("takes-invalid", name);
    return VALUES[name].isRequired ? !is("takes-missing", name) : is("demands", name);
  }

  function answer({ method, params = {} }, declared) {
    const isActive = declared?.extensions?.[ID] !== undefined;
    const capabilities = { tools: {}, resources: {}, prompts: {}, extensions: { [ID]: {} } };
    if (method === "server/discover") {
      return { result: { supportedVersions: [MODERN], capabilities } };
    }
    if (method === "initialize") {
      const { protocolVersion } = params;
      return { result: { protocolVersion, capabilities, serverInfo: INFO } };
    }
    requests.push({ method, params, isActive });
    const result = coreResult(method, params);
    if (!result) return { error: { code: -32601, message: "Method not found" } };
    if (method === "prompts/get") {
      const isFussy = what === "refuses-hint" && !isText(params.hint ?? "");
      if (isFussy || params.name === "review") return { error: { code: -32602, message: "No" } };
    }
    const wrong = isActive && IN_REQUESTS[method]?.find((name) => refuses(name, params));
    if (wrong) return { error: { code: is("miscodes", wrong) ? -32603 : -32602, message: wrong } };
    if (what === "cannot-read" && params.uri === faulty)
      return { error: { code: -32603, message: "No" } };
    if (what === "has-large" && params.uri === faulty)
      result.contents[0].text = "a".repeat(9 << 20);
    if (what === "never-ends" && method === faulty) result.nextCursor = randomUUID();
    for (const name of IN_RESULTS[method] ?? []) add(result, name, isActive, true);
    for (const [on, object] of objectsIn(result)) {
      const isAffected = [on, method].includes(where) && /second/.test(JSON.stringify(object));
      for (const name of ON_OBJECTS[on]) add(object, name, isActive, isAffected);
    }
    return { result };
  }

  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    if (request.method !== "POST") return response.writeHead(405).end();
    const message = JSON.parse(body);
    if (message.id === undefined) return response.writeHead(202).end();
    const session = request.headers["mcp-session-id"] ?? randomUUID();
    if (message.method === "initialize") {
      sessions.set(session, message.params.capabilities);
      response.setHeader("mcp-session-id", session);
    }
    const perRequest = message.params._meta?.[`${CORE}/clientCapabilities`];
    const outcome = answer(message, perRequest ?? sessions.get(session));
    if (perRequest && outcome.result) {
      Object.assign(outcome.result, { resultType: "complete", ttlMs: 0, cacheScope: "private" });
    }
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ jsonrpc: "2.0", id: message.id, ...outcome }));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, requests, close };
}

export async function runPricesClient(url, env, print, fault = "") {
  const protocolVersion = env.MCP_CONFORMANCE_PROTOCOL_VERSION;
  const isModern = protocolVersion === MODERN;
  const capabilities = { extensions: { [ID]: {} } };
  const is = (...words) => fault === words.filter(Boolean).join(" ");
  let session;
  let lastId = 0;

  async function send(method, params, id = ++lastId) {
    const _meta = {
      ...params._meta,
      [`${CORE}/protocolVersion`]: protocolVersion,
      [`${CORE}/clientInfo`]: INFO,
      [`${CORE}/clientCapabilities`]: capabilities,
    };
    const name = params.name ?? params.uri;
    const response = await fetch(url, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        ...(method !== "initialize" && { "mcp-protocol-version": protocolVersion }),
        ...(session && { "mcp-session-id": session }),
        ...(isModern && { "mcp-method": method, ...(name && { "mcp-name": name }) }),
      },
      body: JSON.stringify({
        jsonrpc: "2.0",
        id: id || undefined,
        method,
        params: isModern ? { ...params, _meta } : params,
      }),
    });
    session ??= response.headers.get("mcp-session-id");
    return id ? (await response.json()).result : undefined;
  }

  const greeting = isModern
    ? await send("server/discover", {})
    : await send("initialize", { protocolVersion, capabilities, clientInfo: INFO });
  if (!isModern) await send("notifications/initialized", {}, 0);
  const isActive = greeting.capabilities.extensions?.[ID] !== undefined;

  function deliver(holder, name, on) {
    const { meta, member, fits, isForAll } = VALUES[name];
    const value = read(holder, VALUES[name]);
    if (is("never-prints", name, on)) return;
    if (!isActive && !isForAll && !is("trusts", name, on)) return;
    if (value === undefined && is("needs", name, on)) throw new Error(`No ${name}`);
    if (value === undefined) return;
    if (!fits(value) && is("throws-on", name, on)) throw new Error(`Invalid ${name}`);
    if (fits(value) || is("delivers-any", name, on)) {
      print(JSON.stringify({ meta, member, on, value }));
    }
  }

  for (const { method, params } of JSON.parse(env.MCP_CONFORMANCE_CONTEXT).requests) {
    for (const name of IN_REQUESTS[method] ?? []) {
      if (is("omits", name) || !(isActive || is("leaks", name))) continue;
      write(params, VALUES[name], is("spoils", name) ? [] : VALUES[name].good);
    }
    const result = await send(method, params);
    for (const name of IN_RESULTS[method] ?? []) deliver(result, name);
    for (const [on, object] of objectsIn(result)) {
      for (const name of ON_OBJECTS[on]) deliver(object, name, on);
    }
  }
}
