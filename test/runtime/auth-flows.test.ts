import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { FLOWS } from "../../src/runtime/auth/flows.js";
import { clientCapabilitiesOf } from "../../src/runtime/core/client-declaration.js";
import { startDevIssuer } from "../../templates/typescript/auth/examples/dev-issuer/index.js";
import { createKeyPair } from "../../templates/typescript/auth/examples/dev-issuer/provider.js";
import { REVISIONS } from "../snapshot/src/generated/harness/client.js";
import { createClientExtension } from "./support/client.js";
import { connectOver, connectTo, startHttp } from "./support/connect.js";
import { clientSettings, EXTENSION_ID, serverSettings } from "./support/extension.js";
import {
  bearer,
  connectAs,
  createClientAuth,
  createServerAuth,
  SCOPES,
  signToken,
  startProtected,
} from "./support/protected.js";
import { createServerExtension, createServerFactory } from "./support/server.js";

const issuer = await startDevIssuer(SCOPES);
afterAll(issuer.close);

const { service, keyedService } = issuer;
const user = await issuer.signIn("first-user");
const { limit } = serverSettings;
const newExtension = () => createClientExtension({ settings: clientSettings });

describe.each(REVISIONS)("%s", (revision) => {
  describe.each([
    ["client credentials with a secret", service, service.clientId],
    ["client credentials with a private key", keyedService, keyedService.clientId],
    ["enterprise-managed authorization", user, "first-user"],
  ])("%s", (_flow, credentials, subject) => {
    const { extensionId } = FLOWS[credentials.flow];

    test("the client gets a token, and the server knows who calls", async () => {
      const extension = newExtension();
      const url = await startProtected({ issuer: issuer.url });
      const client = await connectAs(url, credentials, [extension], revision);
      expect(client.getServerCapabilities()?.extensions?.[extensionId]).toEqual({});

      const result = await client.callTool({ name: "greet" });
      expect(extension.metaOf(result)).toEqual({ remaining: limit - 1 });
      const { caller } = await extension.status();
      expect(caller).toEqual({ clientId: credentials.clientId, subject, scopes: SCOPES });
    });

    test("an expired token is replaced in the middle of a conversation", async () => {
      const extension = newExtension();
      const url = await startProtected({ issuer: issuer.url });
      const fetchSpy = vi.fn(fetch);
      const auth = createClientAuth(url, credentials, { fetch: fetchSpy });
      await connectOver(auth.transport, [extension, auth.extension], revision);
      await extension.status();

      fetchSpy.mockClear();
      vi.setSystemTime(Date.now() + 3_600_000);
      onTestFinished(() => void vi.useRealTimers());
      expect((await extension.status()).caller).toMatchObject({ subject });
      expect(fetchSpy.mock.calls.map(([to]) => String(to))).toContain(`${issuer.url}/token`);
    });

    test("a valid token without the extension is refused with -32021", async () => {
      const url = await startProtected({ issuer: issuer.url });
      const client = await connectAs(url, credentials, [], revision);
      await expect(client.callTool({ name: "greet" })).rejects.toMatchObject({
        code: -32021,
        data: { requiredCapabilities: { extensions: { [EXTENSION_ID]: {} } } },
      });
    });

    test("a server with authorization only sees the flow declared, and serves tools", async () => {
      const auth = await createServerAuth({ issuer: issuer.url });
      const factory = createServerFactory([]);
      const url = await startHttp(
        () => {
          const server = factory();
          server.registerTool("declared", {}, (context) => ({
            content: [],
            structuredContent: { ...clientCapabilitiesOf(server, context)?.extensions },
          }));
          return server;
        },
        { authorize: (request, endpoint) => auth.gate(endpoint)(request) },
      );
      const extension = newExtension();
      const client = await connectAs(url, credentials, [extension], revision);
      expect(extension.negotiation()).toEqual({ state: "absent" });
      const { structuredContent } = await client.callTool({ name: "declared" });
      expect(structuredContent).toEqual({ [EXTENSION_ID]: clientSettings, [extensionId]: {} });
    });
  });

  test("a token from elsewhere serves a client that declares no flow", async () => {
    const url = await startProtected({ issuer: issuer.url });
    const headers = bearer(await signToken(issuer, url));
    const transport = new StreamableHTTPClientTransport(url, { requestInit: { headers } });
    const extension = newExtension();
    const client = await connectOver(transport, [extension], revision);
    expect(extension.metaOf(await client.callTool({ name: "greet" }))).toBeDefined();
  });

  test("declaring the extension does not stand in for a token", async () => {
    const url = await startProtected({ issuer: issuer.url });
    await expect(connectTo(url, [newExtension()], revision)).rejects.toMatchObject({
      data: { status: 401 },
    });
  });

  test("each caller has one budget, over all its connections", async () => {
    const url = await startProtected({ issuer: issuer.url });
    const secondUser = await issuer.signIn("second-user");
    const left = [];
    for (const credentials of [service, keyedService, user, secondUser, user, service]) {
      const extension = newExtension();
      const client = await connectAs(url, credentials, [extension], revision);
      left.push(extension.metaOf(await client.callTool({ name: "greet" }))?.remaining);
    }
    expect(left).toEqual([1, 1, 1, 1, 2, 2].map((spent) => limit - spent));
  });

  test("a protected server without its gate refuses to work", async () => {
    const auth = await createServerAuth({ issuer: issuer.url });
    const url = await startHttp(createServerFactory(auth.protect(createServerExtension())));
    const extension = newExtension();
    const client = await connectTo(url, [extension], revision);
    await expect(client.callTool({ name: "greet" })).rejects.toThrow("authInfo");
    await expect(extension.status()).rejects.toThrow("authInfo");
    await expect(client.listTools()).rejects.toThrow("authInfo");
  });
});

test("a server declares only the flows that it is told to", async () => {
  const url = await startProtected({ issuer: issuer.url, flows: ["client-credentials"] });
  const client = await connectAs(url, service, [], "2026-07-28");
  expect(Object.keys(client.getServerCapabilities()?.extensions ?? {})).toEqual([
    EXTENSION_ID,
    FLOWS["client-credentials"].extensionId,
  ]);
});

test.each([
  ["a wrong secret", { ...service, clientSecret: "wrong" }, "client authentication failed"],
  [
    "a wrong key",
    { ...keyedService, privateKey: createKeyPair().privateKey.export({ format: "jwk" }) },
    "client authentication failed",
  ],
  ["a wrong ID token", { ...user, idToken: () => "wrong" }, "invalid_grant"],
])("%s gets no token", async (_case, credentials, reason) => {
  const url = await startProtected({ issuer: issuer.url });
  await expect(connectAs(url, credentials, [], "2026-07-28")).rejects.toThrow(reason);
});

test.each([service, keyedService, user])(
  "$clientId gives nothing to another issuer that a server names",
  async (credentials) => {
    const other = await startDevIssuer(SCOPES);
    onTestFinished(other.close);
    const url = await startProtected({ issuer: other.url });
    const fetchSpy = vi.fn(fetch);
    const { transport } = createClientAuth(url, credentials, { fetch: fetchSpy });

    await expect(connectOver(transport, [], "2026-07-28")).rejects.toThrow(other.url);
    const posts = fetchSpy.mock.calls.filter(([, init]) => init?.method === "POST");
    expect(new Set(posts.map(([to]) => String(to)))).toEqual(new Set([url.href]));
  },
);

test("a client takes no address that would expose its secrets or tokens", () => {
  const secure = "https://mcp.example/mcp";
  const plain = "http://plain.example";
  const identityProvider = { ...user.identityProvider, issuer: plain };
  expect(() => createClientAuth(plain, service)).toThrow("server must use https");
  expect(() => createClientAuth(secure, { ...service, issuer: plain })).toThrow("issuer must use");
  expect(() => createClientAuth(secure, { ...user, identityProvider })).toThrow(
    "provider must use",
  );
});
