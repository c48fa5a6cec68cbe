import { once } from "node:events";
import { request } from "node:http";
import { describe, expect, test } from "vitest";
import { MOCK_LIMITS } from "../../../src/verify/mock/limits.js";
import { MAX_MESSAGE_BYTES } from "../../../src/verify/wire/limits.js";
import { cleanEnv, spawnCli, tempFolder } from "../../support/run.js";
import { ID, PROJECT, startHttpMock, startMock } from "./support.js";

const [MODERN, LEGACY] = ["2026-07-28", "2025-11-25"];
const SEARCH = `${ID}/search`;
const declaring = (settings = { region: "eu" }) => ({ extensions: { [ID]: settings } });
const message = (method, params, id = 1) => ({ jsonrpc: "2.0", id, method, params });
const modern = (method, params, capabilities = declaring(), version = MODERN) =>
  message(method, {
    ...params,
    _meta: {
      "io.modelcontextprotocol/protocolVersion": version,
      "io.modelcontextprotocol/clientCapabilities": capabilities,
    },
  });
const initialize = (capabilities = declaring(), protocolVersion = LEGACY) =>
  message(
    "initialize",
    { protocolVersion, capabilities, clientInfo: { name: "a", version: "1" } },
    0,
  );

async function send(mock, line) {
  mock.child.stdin.write(`${typeof line === "string" ? line : JSON.stringify(line)}\n`);
  return JSON.parse(await mock.nextLine());
}

async function post(url, body, headers = {}, method = "POST") {
  const usual = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  const sent = request(url, { method, headers: { ...usual, ...headers } });
  const [response] = await once(sent.end(body && JSON.stringify(body)), "response");
  const text = (await response.toArray()).join("");
  const { error } = text.startsWith("{") ? JSON.parse(text) : {};
  return { status: response.statusCode, headers: response.headers, code: error?.code };
}

describe("on stdio", () => {
  test("it refuses each faulty request, says why, and goes on", async () => {
    const faults = [
      ["Hello", -32700, "text that is not JSON"],
      ["[]", -32600, "a batch"],
      ["x".repeat(MAX_MESSAGE_BYTES + 1), -32600, "more than 8 MiB"],
      [message("tools/list"), -32600, "came before `initialize`"],
      [modern(SEARCH, { query: 1 }), -32602, "`/params/query` must be of type string"],
      [modern(SEARCH, { query: 1 }, {}), -32021, `needs a valid declaration of \`${ID}\``],
      [modern(SEARCH, { query: "a" }, declaring({})), -32021, "must have the property `region`"],
      [modern(SEARCH, {}, declaring({ region: "", revision: "2" })), -32021, 'for `revision` "1"'],
      [modern("tools/list", {}, null), -32602, "The `_meta` of `tools/list` is no valid"],
      [modern("tools/call", { name: "greet" }), -32602, "lacks the member `budget`"],
      [modern("tools/call", { name: "nope", budget: 1 }), -32602, "no tool `nope`"],
      [modern(`${ID}/serch`), -32601, "Neither MCP nor the extension has"],
      [modern("ping"), -32601, `${MODERN} has no \`ping\``],
      [modern(`notifications/${ID}/changed`), -32601, "only a server sends"],
    ];
    const mock = startMock();
    const codes = [];
    for (const [line] of faults) codes.push((await send(mock, line)).error?.code);
    expect(codes).toEqual(faults.map(([, code]) => code));
    expect(await send(mock, modern(SEARCH, { query: "a" }))).toHaveProperty("result.hits");
    const { code, log } = await mock.end();
    const problems = log.match(/^! .*/gm).join("\n");
    for (const [, , text] of faults) expect(problems).toContain(text);
    expect(code).toBe(0);
  });

  test("it answers no notification or response, and a last line without its line break", async () => {
    const mock = startMock();
    const others = [{ method: "notifications/cancelled" }, { id: 7, result: {} }, { method: 1 }];
    const lines = [...others.map((each) => ({ jsonrpc: "2.0", ...each })), modern("tools/list")];
    mock.child.stdin.end(lines.map((line) => JSON.stringify(line)).join("\r\n\r\n"));
    expect(JSON.parse(await mock.nextLine())).toHaveProperty("result.tools");
  });

  test("it speaks the revisions that it is given, and offers one of them", async () => {
    const legacy = startMock(["--protocol", LEGACY]);
    expect(await send(legacy, modern("server/discover"))).toHaveProperty("error.code", -32601);
    const { result } = await send(legacy, initialize({}, "2024-11-05"));
    expect(result.protocolVersion).toBe(LEGACY);
    const stateless = startMock(["--protocol", MODERN]);
    for (const request of [initialize(), modern("tools/list", {}, {}, "2099-01-01")]) {
      const { error } = await send(stateless, request);
      expect(error).toMatchObject({ code: -32022, data: { supported: [MODERN] } });
    }
  });

  test("its log hides secrets, and cannot be made to drive a terminal or forge a line", async () => {
    const mock = startMock();
    const params = {
      query: "a",
      apiKey: "hunter22",
      credentials: { pin: "hunter33" },
      maxTokens: 5,
    };
    await send(mock, modern(SEARCH, params));
    await send(mock, '{"token":"hunter44",}');
    await send(mock, modern("a\n! forged\x1b[2J\x9b"));
    await send(mock, modern(SEARCH, { query: "long".repeat(10_000) }));
    const { log } = await mock.end();
    expect(log).toContain('"apiKey":"[hidden]","credentials":{"pin":"[hidden]"},"maxTokens":5');
    expect(log).toContain("`a\\u000a! forged\\u001b[2J\\u009b`");
    expect(log).not.toMatch(/hunter|^! forged|[^\P{Cc}\n]|.{1100}/mu);
  });

  test("it drops the log that nobody reads, and ends all the same", async () => {
    const mock = startMock();
    mock.child.stderr.pause();
    const request = modern(SEARCH, { query: "x".repeat(1000) });
    for (let sent = 0; sent < 2000; sent++) await send(mock, request);
    mock.child.stderr.resume();
    while (!mock.readLog().includes("left out: nobody read them")) await send(mock, request);
    mock.child.stderr.pause();
    for (let sent = 0; sent < 500; sent++) await send(mock, request);
    mock.child.stdin.end();
    expect(await once(mock.child, "exit")).toEqual([0, null]);
  });

  test("it keeps no message that it has answered", async () => {
    const mock = startMock([], PROJECT, { ...cleanEnv, NODE_OPTIONS: "--max-old-space-size=48" });
    const request = modern("tools/list", {}, declaring({ region: "x".repeat(2 ** 20) }));
    for (let sent = 0; sent < 100; sent++) await send(mock, request);
    expect(await mock.end()).toHaveProperty("code", 0);
  });

  test("it ends when its client has gone, or at a signal", async () => {
    const [left, signalled] = [startMock(), startMock()];
    await Promise.all([left, signalled].map((mock) => send(mock, initialize())));
    left.child.stdout.destroy();
    left.child.stdin.write(`${JSON.stringify(initialize())}\n`);
    expect(await once(left.child, "exit")).toEqual([0, null]);
    expect(await signalled.end("SIGINT")).toHaveProperty("code", 0);
  });
});

describe("over HTTP", () => {
  const routing = (method) => ({ "mcp-protocol-version": MODERN, "mcp-method": method });
  const open = async (url, capabilities) => ({
    "mcp-session-id": (await post(url, initialize(capabilities))).headers["mcp-session-id"],
    "mcp-protocol-version": LEGACY,
  });

  test("it serves this machine alone", async () => {
    const { url, end } = await startHttpMock();
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
    const list = (headers) =>
      post(url, modern("tools/list"), { ...routing("tools/list"), ...headers });
    for (const headers of [
      { host: "a.example" },
      { origin: "http://a.example" },
      { origin: "null" },
    ]) {
      expect(await list(headers)).toHaveProperty("status", 403);
    }
    const origin = "http://localhost:8080";
    const allowed = { "access-control-allow-origin": origin };
    expect(await list({ origin })).toMatchObject({ status: 200, headers: allowed });
    const asking = { origin, "access-control-request-headers": "mcp-method" };
    expect(await post(url, undefined, asking, "OPTIONS")).toMatchObject({
      headers: { ...allowed, "access-control-allow-headers": "mcp-method" },
    });
    const { code, log } = await end("SIGTERM");
    expect([code, log]).toEqual([0, expect.stringContaining("The `Host` header is not loopback.")]);
  });

  test("it refuses wrong headers and large bodies, and logs no credential", async () => {
    const { url, end } = await startHttpMock();
    const search = modern(SEARCH, { query: "hunter2hunter2" });
    const headers = { ...routing(SEARCH), authorization: "Bearer hunter2hunter2" };
    const large = modern(SEARCH, { query: "x".repeat(MAX_MESSAGE_BYTES) });
    expect([
      await post(url, search, headers),
      await post(url, search, { ...headers, "mcp-method": "tools/list" }),
      await post(url, search, { ...headers, "content-type": "text/plain" }),
      await post(url, large, headers),
      await post(`${url}/x?key=hunter3`, search, headers),
    ]).toMatchObject([
      { status: 200 },
      { status: 400, code: -32020 },
      ...[415, 413, 404].map((status) => ({ status })),
    ]);
    const { log } = await end("SIGINT");
    expect(log).toContain('"query":"[hidden]"');
    expect(log).not.toContain("hunter");
  });

  test("it keeps sessions apart, and forgets those that end or have been idle longest", async () => {
    const { url, end } = await startHttpMock();
    let id = 0;
    const search = (headers) => post(url, message(SEARCH, { query: "a" }, ++id), headers);
    const [declared, undeclared] = [await open(url), await open(url, {})];
    expect(await search(undeclared)).toHaveProperty("code", -32021);
    expect(await search(declared)).toMatchObject({ status: 200, code: undefined });
    expect(await search({})).toHaveProperty("status", 400);
    for (let opened = 1; opened < MOCK_LIMITS.sessions; opened++) await open(url);
    expect(await search(undeclared)).toHaveProperty("status", 404);
    expect(await post(url, undefined, declared, "DELETE")).toHaveProperty("status", 200);
    expect(await search(declared)).toHaveProperty("status", 404);
    expect((await end("SIGINT")).log).toContain("without having sent `notifications/initialized`");
  });

  test("it says why it cannot start", async () => {
    const { port } = new URL((await startHttpMock()).url);
    for (const [args, cwd, text] of [
      [["--http", port], PROJECT, `port ${port}: it is in use`],
      [["--http", "65536"], PROJECT, "--http takes a port"],
      [[], tempFolder(), "--schema FILE --id IDENTIFIER"],
    ]) {
      const failure = { code: 2, stdout: "", stderr: expect.stringContaining(text) };
      expect(await spawnCli(["mock", ...args], { cwd })).toEqual(failure);
    }
  });
});
