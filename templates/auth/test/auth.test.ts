import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import type { Revision } from "../examples/client.js";
import { startDevIssuer } from "../examples/dev-issuer/index.js";
import { secondsFromNow } from "../examples/dev-issuer/provider.js";
import { serveProtected } from "../examples/protected-server.js";
import { createClientExtension } from "../src/client.js";
import { type Credentials, createClientAuth } from "../src/client-auth.js";
import { createServerExtension } from "../src/server.js";
import { SCOPES } from "../src/server-auth.js";
import { connectOver, connectTo, ROUTES } from "./support/connect.js";
import { clientSettings, serverSettings } from "./support/settings.js";

const issuer = await startDevIssuer(SCOPES);
afterAll(issuer.close);

const { service, keyedService } = issuer;
const user = await issuer.signIn("first-user");

/** Starts the example server behind its gate. It ends with the test. */
async function startProtected(resource?: string): Promise<URL> {
  const extension = createServerExtension({ settings: serverSettings });
  const { url, close } = await serveProtected({ issuer: issuer.url, resource }, extension);
  onTestFinished(close);
  return url;
}

async function connectAs(url: URL, credentials: Credentials, revision: Revision) {
  const extension = createClientExtension({ settings: clientSettings });
  const auth = createClientAuth(url, credentials);
  const client = await connectOver(auth.transport, [extension, auth.extension], revision);
  return { client, extension };
}

describe.each(ROUTES)("$revision", ({ revision }) => {
  test.each([
    ["client credentials with a secret", service, service.clientId],
    ["client credentials with a private key", keyedService, keyedService.clientId],
    ["enterprise-managed authorization", user, "first-user"],
  ])("%s: the server knows who calls", async (_flow, credentials, subject) => {
    const { extension } = await connectAs(await startProtected(), credentials, revision);
    const { caller } = await extension.status();
    expect(caller).toEqual({ clientId: credentials.clientId, subject, scopes: SCOPES });
  });

  test("each caller has one budget, over all its connections", async () => {
    const url = await startProtected();
    const left = [];
    for (const credentials of [service, user, service]) {
      const { client, extension } = await connectAs(url, credentials, revision);
      left.push(extension.metaOf(await client.callTool({ name: "greet" }))?.remaining);
    }
    expect(left).toEqual([1, 1, 2].map((spent) => serverSettings.limit - spent));
  });

  test("a client without a token gets 401", async () => {
    const connecting = connectTo(await startProtected(), [], revision);
    await expect(connecting).rejects.toMatchObject({ data: { status: 401 } });
  });

  test("a client with a token, but without the extension, gets -32021", async () => {
    const { transport, extension } = createClientAuth(await startProtected(), service);
    const client = await connectOver(transport, [extension], revision);
    await expect(client.callTool({ name: "greet" })).rejects.toMatchObject({ code: -32021 });
  });
});

test("a token needs the scopes, and behind a proxy the public URL as its audience", async () => {
  const resource = "https://mcp.example/mcp";
  const url = await startProtected(resource);
  async function statusWith(aud: string, scope: string) {
    const claims = { aud, scope, client_id: "client", sub: "user", exp: secondsFromNow(600) };
    const authorization = `Bearer ${await issuer.sign({ typ: "at+jwt" }, claims)}`;
    // Past the gate, nothing is served at this path.
    return (await fetch(new URL("/nothing", url), { headers: { authorization } })).status;
  }
  expect(await statusWith(resource, SCOPES.join(" "))).toBe(404);
  expect(await statusWith(resource, "other")).toBe(403);
  expect(await statusWith(url.href, SCOPES.join(" "))).toBe(401);
});

test("a client sends no token over plain HTTP", () => {
  expect(() => createClientAuth("http://plain.example", service)).toThrow("server must use https");
});

test.each([
  [[], "No issuer is set"],
  [["--http", "0"], "No issuer is set"],
  [["--issuer", "any"], "stdio carries no tokens"],
])("the example server does not start with %j", (args, reason) => {
  const script = fileURLToPath(new URL("../examples/start.ts", import.meta.url));
  const { status, stderr } = spawnSync(process.execPath, ["--import", "tsx", script, ...args], {
    env: { ...process.env, MCP_ISSUER: "" },
    encoding: "utf8",
    timeout: 30_000,
  });
  expect(stderr).toContain(reason);
  expect(status).toBe(1);
});
