// A client for the template `basic`, written from its spec without the SDK. It is correct unless
// it is given the name of a fault.
import { request } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const ID = "com.example/rate-hints";
const STATUS = `${ID}/status`;
const LOW = `notifications/${ID}/low`;
const CORE = "io.modelcontextprotocol";
const LONGEST_WAIT_MS = 400;

const SHAPES = {
  settings: { limit: 1, windowMs: 1 },
  meta: { remaining: 0 },
  result: { remaining: 0, resetsInMs: 0 },
  notification: { remaining: 0, warnBelow: 1 },
};

export async function runClient(url, env, print, fault, signal) {
  const revision = env.MCP_CONFORMANCE_PROTOCOL_VERSION;
  const context = JSON.parse(env.MCP_CONFORMANCE_CONTEXT);
  const isModern = revision >= "2026-07-28";
  const has = (name) => fault === name;
  const report = (line) => has("prints-nothing") || print(JSON.stringify(line));
  const faultySettings = {
    "invalid-settings": { warnBelow: -1 },
    "misspelt-setting": { warn_below: context.settings.warnBelow },
    "own-setting": { warnBelow: context.settings.warnBelow + 1 },
  };
  const settings = faultySettings[fault] ?? context.settings;
  const capabilities = { extensions: has("undeclared") ? {} : { [ID]: settings } };
  const clientInfo = { name: "plain-client", version: "1.0.0" };
  let session;
  let lastId = 0;
  let isActive = false;

  function isValid(kind, value) {
    if (has(`unchecked-${kind}`)) return true;
    const { resultType: _type, revision: _revision, ...fields } = value;
    if (has(`strict-${kind}`) && Object.keys(fields).some((key) => !(key in SHAPES[kind]))) {
      return false;
    }
    return Object.entries(SHAPES[kind]).every(
      ([name, least]) =>
        Number.isInteger(value[name]) && (value[name] >= least || has(`unbounded-${kind}`)),
    );
  }

  function accept(kind, name, sent) {
    const isCoerced = has(`coerces-${kind}`) && /^\d+$/.test(sent.remaining);
    const value = isCoerced ? { ...sent, remaining: Number(sent.remaining) } : sent;
    if (!isActive && has(`throws-on-undeclared-${kind}`)) throw new Error("Unexpected data");
    if (!isActive && !has(`uses-undeclared-${kind}`)) return false;
    if (!isValid(kind, value)) {
      if (has(`throws-on-invalid-${kind}`)) throw new Error("Invalid data");
      return false;
    }
    report({ [kind]: name, value });
    if (has("prints-twice")) report({ [kind]: name, value });
    return true;
  }

  async function send(method, params, isNotification) {
    const isBare = isNotification
      ? has("bare-notifications")
      : has("declares-once") && method === "tools/call";
    const _meta = {
      ...params._meta,
      [`${CORE}/protocolVersion`]: revision,
      [`${CORE}/clientInfo`]: clientInfo,
      [`${CORE}/clientCapabilities`]: isBare ? {} : capabilities,
    };
    const hasMeta = isModern && !(has("no-envelope") && method === "tools/call");
    const message = {
      jsonrpc: has("old-json-rpc") ? "1.0" : "2.0",
      id: isNotification ? undefined : has("same-id") ? 1 : ++lastId,
      method,
      params: hasMeta ? { ...params, _meta } : params,
    };
    const headers = {
      "content-type": "application/json",
      accept: has("json-only") ? "application/json" : "application/json, text/event-stream",
      ...(method !== "initialize" && !has("no-version") && { "mcp-protocol-version": revision }),
      ...(session && !has("no-session") && { "mcp-session-id": session }),
      ...(isModern && { "mcp-method": method }),
      ...(isModern && params.name && !has("no-name") && { "mcp-name": params.name }),
    };
    const response = await new Promise((resolve, reject) =>
      request(url, { method: "POST", headers, signal }, resolve)
        .on("error", reject)
        .end(JSON.stringify(message)),
    );
    session ??= response.headers["mcp-session-id"];
    const text = Buffer.concat(await response.toArray()).toString();
    const bodies = response.headers["content-type"]?.includes("event-stream")
      ? [...text.matchAll(/^data: (.*)$/gm)].map(([, data]) => data)
      : [text || "{}"];
    const messages = bodies.map((body) => JSON.parse(body));
    for (const own of messages) if (own.method === LOW) accept("notification", LOW, own.params);
    return messages.at(-1);
  }

  const greeting = isModern
    ? await send("server/discover", {})
    : await send("initialize", { protocolVersion: revision, capabilities, clientInfo });
  if (!isModern && !has("no-initialized")) await send("notifications/initialized", {}, true);
  const offer = greeting.result.capabilities.extensions?.[ID];
  if (has("coerces-settings") && /^\d+$/.test(offer?.limit)) offer.limit = Number(offer.limit);
  if (offer && has("throws-on-invalid-settings") && !isValid("settings", offer)) {
    throw new Error("Invalid settings");
  }
  isActive =
    offer !== undefined &&
    isValid("settings", offer) &&
    ((offer.revision ?? "1") === "1" || has("any-revision"));
  report({ active: isActive });
  for (const { method, params } of isActive ? context.notifications : []) {
    await send(method, params, true);
  }

  const routine = [
    { method: "tools/call", params: { name: "greet" } },
    { method: STATUS, params: {} },
  ];
  for (const { method, params } of has("own-routine") ? routine : context.requests) {
    if (method === STATUS) {
      if (!isActive && !has("always-asks")) continue;
      const { result, error } = await send(method, params);
      if (error && has("throws-on-error")) throw new Error(error.message);
      if (result && isActive) accept("result", method, result);
      continue;
    }
    const { result } = await send(
      method,
      has("bad-arguments") ? { ...params, arguments: 1 } : params,
    );
    const price =
      has("coerces-price") && /^\d+$/.test(result.price) ? Number(result.price) : result.price;
    if (isActive && Number.isInteger(price)) report({ member: "price", value: price });
    if (isActive && price === undefined && has("needs-price")) throw new Error("No price");
    const entry = result._meta?.[ID];
    if (!entry && isActive && has("needs-meta")) throw new Error("No entry");
    if (!entry && isActive && has("quits-without-meta")) return;
    if (entry && accept("meta", ID, entry) && entry.remaining === 0 && !has("never-waits")) {
      await delay(Math.min(offer?.windowMs ?? 0, LONGEST_WAIT_MS), undefined, { signal });
    }
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await runClient(process.argv.at(-1), process.env, console.log, process.env.FAULT);
}
