import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { readTargets } from "../../../src/commands/verify/targets.js";
import { createProject, readText } from "../../support/created.js";
import { cleanEnv, cli, cliPath, putFiles, run } from "../../support/run.js";
import { serveHttp } from "./rate-hints-server.mjs";
import { LEGACY, MODERN, parseReport, verifyOverHttp } from "./support.js";

const SERVER = fileURLToPath(new URL("rate-hints-server.mjs", import.meta.url));
const EVENTS = { "content-type": "text/event-stream" };

let root = "";
beforeAll(async () => {
  root = await createProject();
});

const verify = (options, ...flags) => verifyOverHttp(root, options, "--protocol", MODERN, ...flags);

/** An `intercept` for the extension's request alone. */
const onStatus = (handle) => (request, response, message) => {
  if (!message.method?.endsWith("/status")) return false;
  handle(response, message, request);
  return true;
};

async function countingServer() {
  const requests = [];
  const server = await serveHttp({ intercept: (request) => void requests.push(request.url) });
  onTestFinished(server.close);
  return { ...server, requests };
}

describe("addresses", () => {
  it("tells loopback by the URL's text", () => {
    const isRemote = (host) => !!readTargets({ command: [], url: `http://${host}/` }).remoteUrl;
    expect(["localhost", "127.1", "0x7f000001", "[0::1]"].filter(isRemote)).toEqual([]);
    const others = ["127.0.0.1.invalid", "localhost.invalid", "192.0.2.1", "[2001:db8::1]"];
    expect(others.filter(isRemote)).toEqual(others);
  });

  it("sends nothing to any other without --yes", async () => {
    const server = await countingServer();
    // The test's own server, in a form that does not count as loopback.
    const flags = ["verify", "--url", server.url.replace("127.0.0.1", "[::ffff:127.0.0.1]")];
    const refused = await cli(flags, { cwd: root });
    expect([refused.code, server.requests]).toEqual([2, []]);
    expect(refused.stderr).toMatch(/^http:.* is not loopback.* Pass --yes/);
    const allowed = await cli([...flags, "--yes", "--protocol", MODERN], { cwd: root });
    expect(allowed.stderr).toMatch(/^Testing/);
  });

  it("follows a redirect within the origin, and none to another", async () => {
    const other = await countingServer();
    const redirectTo = (location) => ({
      intercept: ({ url }, response) =>
        url === "/mcp" && response.writeHead(307, { location }).end(),
    });
    expect((await verify(redirectTo("/mcp/"), "--strict")).code).toBe(0);
    const { code, stderr } = await verify(redirectTo(other.url));
    expect([code, other.requests]).toEqual([2, []]);
    expect(stderr).toContain("another origin, which was not contacted");
  });
});

describe("a token", () => {
  const TOKEN = "s3cr3t/t0ken+value";
  const header = ["--header", `Authorization: Bearer ${TOKEN}`];

  it("is sent, and appears nowhere although the server repeats it", async () => {
    const intercept = onStatus((response, { id }, { headers: { authorization } }) => {
      // Some copy lies across each place where a text could be cut.
      const message = `${authorization} ${encodeURIComponent(authorization)} ${TOKEN.repeat(99)}`;
      response.writeHead(200, { "content-type": "application/json" });
      response.end(JSON.stringify({ jsonrpc: "2.0", id, error: { code: authorization, message } }));
    });
    const { code, stdout, stderr } = await verify({ intercept }, ...header, "--output=secret");
    expect(code).toBe(1);
    expect(stdout).toContain("[hidden]");
    expect(stdout + stderr + readText(root, "secret/checks.json")).not.toMatch(/s3c|t0ken/);
  });

  it.each(["text", "json", "github", "sarif", "markdown"])(
    "stays hidden in %s and in the files when the server escapes and cuts it",
    async (format) => {
      const escaped = TOKEN.replace(/[t+]/g, (c) => `\\u00${c.charCodeAt(0).toString(16)}`);
      const intercept = onStatus((response, { id }) => {
        const echo = `${JSON.stringify({ key: escaped })} ${TOKEN.replace("/", "&sol;").slice(0, -3)}`;
        response.writeHead(200, { "content-type": "application/json" });
        response.end(JSON.stringify({ jsonrpc: "2.0", id, result: { remaining: echo } }));
      });
      const flags = [...header, `--format=${format}`, `--output=${format}`];
      const { code, stdout, stderr } = await verify({ intercept }, ...flags);
      const file = readText(root, `${format}/checks.json`);
      expect([code, file]).toEqual([1, expect.stringContaining("[hidden]")]);
      expect(stdout + stderr + file).not.toMatch(/s3c|0ken/);
    },
  );

  it("stays hidden when nothing can be tested, or the flag is wrong", async () => {
    const echo = (status) => ({
      intercept: ({ headers }, response) => response.writeHead(status).end(headers.authorization),
    });
    const runs = [
      await verify(echo(500), ...header),
      await verify(echo(401), ...header),
      await verify({}, "--header", `Bearer ${TOKEN}`),
      await verify({}, "--header", "Authorization:", "Bearer", TOKEN),
    ];
    expect(runs.map(({ code }) => code)).toEqual([2, 2, 2, 2]);
    expect(runs[0].stderr).toContain("Its last output:\n  [hidden]");
    expect(runs[1].stderr).toContain("HTTP status 401. Pass a valid token");
    expect(runs.map(({ stderr }) => stderr).join()).not.toContain("s3c");
  });
});

describe("over HTTP, a server that", () => {
  const notification = 'data: {"jsonrpc":"2.0","method":"x"}\n\n';
  it.each([
    ["did not answer within 1 s", (response) => response.writeHead(200, EVENTS).write(": wait\n")],
    ["closed the connection", (response) => response.destroy()],
    ["sent HTTP status 500 without a response", (response) => response.writeHead(500).end("Oops")],
    ["sent a message of more than 8 MiB", (response) => response.end(Buffer.alloc(9 << 20, 32))],
    [
      "sent more than 1000 messages for one request",
      (response) => response.writeHead(200, EVENTS).write(notification.repeat(1001)),
    ],
  ])("%s fails, and says so", async (what, handle) => {
    const flags = ["--format=json", `--timeout=${what.includes("within") ? 1 : 60}`];
    const schemaOnly = ["--schema=schema/draft/schema.json", "--id=com.example/rate-hints"];
    const report = parseReport(
      await verify({ intercept: onStatus(handle) }, ...flags, ...schemaOnly),
    );
    expect(report.code).toBe(1);
    expect(report.resultsOf("answers-requests")[0].reason).toContain(`the server ${what}.`);
  });

  it("keeps failing is left alone, and passes nothing more", async () => {
    const intercept = onStatus((response) => response.destroy());
    const report = parseReport(await verify({ intercept }, "--format=json"));
    expect(report.runs[0].obstacle).toContain("kept failing to answer");
    expect(report.having("passed")).toEqual(["clean-wire"]);
  });

  it("nests a message too deeply fails, and does not crash the tool", async () => {
    const intercept = onStatus((response) =>
      response.end(`${'{"a":'.repeat(1e5)}1${"}".repeat(1e5)}`),
    );
    const schemaOnly = ["--schema=schema/draft/schema.json", "--id=com.example/rate-hints"];
    const report = parseReport(await verify({ intercept }, "--format=json", ...schemaOnly));
    expect(report.having("failed")).toContain("clean-wire");
  });

  it("ends a stream before the result is asked to resume it", async () => {
    let pending = "";
    const intercept = ({ headers }, response, { id, method }) => {
      const result = { remaining: 1, resetsInMs: 1 };
      if (method?.endsWith("/status")) {
        pending = JSON.stringify({ jsonrpc: "2.0", id, result });
        return response.writeHead(200, EVENTS).end("id: 7\nretry: 1\ndata:\n\n");
      }
      return (
        headers["last-event-id"] === "7" &&
        response.writeHead(200, EVENTS).end(`data: ${pending}\n\n`)
      );
    };
    const flags = [
      "--schema=schema/draft/schema.json",
      "--id=com.example/rate-hints",
      "--format=json",
    ];
    const report = parseReport(
      await verifyOverHttp(root, { intercept }, ...flags, "--protocol", LEGACY),
    );
    expect(report.findings).toEqual([]);
    expect(report.having("passed")).toContain("valid-results");
  });
});

describe.concurrent("on stdio", () => {
  const start = (...command) =>
    cli(["verify", "--protocol", MODERN, "--format=json", "--", ...command], { cwd: root });

  it("passes a correct server, but for its log line on stdout", async () => {
    const report = parseReport(await start(process.execPath, SERVER, "logs to stdout"));
    expect(report.findings).toMatchObject([
      { rule: "clean-wire", exchange: [expect.stringContaining("server/discover"), "< Listening"] },
    ]);
    expect(report.resultsOf("take-one-call")).toEqual([
      { revision: MODERN, transport: "stdio", verdict: "passed" },
    ]);
  });

  it.each([
    [["no-such-program-here"], "could not be started (no such program)"],
    [
      ["sh", "-c", "echo $0 >&2; exit 3", "--strict=false"],
      "code 3.\nIts last output:\n  --strict=false",
    ],
    [["yes"], "sent more than 1000 messages"],
    [["head", "-c", "9000000", "/dev/zero"], "sent a message of more than 8 MiB"],
  ])("exits with 2 for %j", async (command, message) => {
    const { code, stderr } = await start(...command);
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  it("ends a server and its child on Ctrl-C, although both ignore SIGTERM", async ({ expect }) => {
    putFiles(root, {
      "stubborn.sh": "trap '' TERM; sleep 600 & echo $$ $! > tmp; mv tmp pids; wait",
    });
    const args = [cliPath, "verify", "--timeout=600", "--", "sh", "stubborn.sh"];
    const tool = spawn(process.execPath, args, { cwd: root, env: cleanEnv, stdio: "ignore" });
    await expect.poll(() => existsSync(join(root, "pids")), { timeout: 60_000 }).toBe(true);
    tool.kill("SIGINT");
    expect(await once(tool, "exit")).toEqual([130, null]);
    const pids = readText(root, "pids").trim().replace(" ", ",");
    // An orphan that has ended may stay in the table until it is reaped.
    const running = async () =>
      (await run("ps", ["-o", "stat=", "-p", pids])).stdout.replace(/Z.*/g, "").trim();
    await expect.poll(running, { timeout: 10_000 }).toBe("");
  });
});
