import type { ClientExtension } from "@modelcontextprotocol/client";
import type { ServerExtension } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { REVISIONS } from "../examples/client.js";
import { createServerFactory, serveInMemory } from "../examples/server.js";
import { createClientExtension } from "../src/client.js";
import { EXTENSION, hasToolResultMeta } from "../src/generated/extension.js";
import { negotiateRequest } from "../src/generated/server.js";
import { EXTENSION_ID } from "../src/generated/types.js";
import { createServerExtension } from "../src/server.js";
import { connect, connectOver, ROUTES, type Route, sendUnchecked } from "./support/connect.js";
import { declaring } from "./support/servers.js";
import {
  clientSettings,
  invalidClientSettings,
  invalidServerSettings,
  serverSettings,
} from "./support/settings.js";

const greeting = [{ type: "text", text: "Hello!" }];
const refusal = {
  code: -32021,
  message: expect.stringContaining(EXTENSION_ID),
  data: { requiredCapabilities: { extensions: { [EXTENSION_ID]: {} } } },
};

// The schema's `x-mcp-undeclared` makes exceptions to the fallback.
const refusedMethods = Object.values<{ method: string; undeclared?: true }>(
  EXTENSION.methods,
).filter(({ undeclared }) => !undeclared);
const sendsMetaToAll = Object.values(EXTENSION.resultMeta ?? {}).some(
  ({ key, undeclared }) => key === EXTENSION_ID && undeclared,
);

/** What the server makes of a client with these extensions. */
async function negotiationAtServer({ revision }: Route, extensions: ClientExtension[]) {
  let negotiation: unknown;
  const observer: ServerExtension = {
    id: "com.example.test/observer",
    setup: ({ mcp, use }) =>
      use("tools/list", (request, context, next) => {
        negotiation = negotiateRequest(mcp, context);
        return next(request, context);
      }),
  };
  const factory = createServerFactory([
    createServerExtension({ settings: serverSettings }),
    observer,
  ]);
  await (await connectOver(serveInMemory(factory), extensions, revision)).listTools();
  return negotiation;
}

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("both peers: the extension is active", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    const client = await connect(route, [extension]);
    expect(extension.negotiation()).toEqual({ state: "active", settings: serverSettings });

    const result = await client.callTool({ name: "greet" });
    expect(result.content).toMatchObject(greeting);
    expect(extension.metaOf(result) !== undefined).toBe(hasToolResultMeta);
  });

  test("client only: the client keeps to the core protocol", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    await connect(route, [extension], "without the extension");
    expect(extension.negotiation()).toEqual({ state: "absent" });
  });

  describe.each([
    { name: "server only", extensions: [], state: "absent" },
    ...invalidClientSettings.map((settings) => ({
      name: "invalid client settings",
      extensions: [declaring(settings)],
      state: "invalid",
    })),
  ])("$name", ({ extensions, state }) => {
    test("the extension is not active, and the server refuses its methods", async () => {
      expect(await negotiationAtServer(route, extensions)).toMatchObject({ state });
      const client = await connect(route, extensions);
      for (const { method } of refusedMethods) {
        await expect(sendUnchecked(client, method)).rejects.toMatchObject(refusal);
      }
    });

    test("the server falls back for tools", async () => {
      const client = await connect(route, extensions);
      const result = await client.callTool({ name: "greet" });
      expect(result.content).toMatchObject(greeting);
      if (!sendsMetaToAll) expect(result._meta?.[EXTENSION_ID]).toBeUndefined();
    });
  });

  test.each(invalidServerSettings)("invalid server settings: not active", async (declares) => {
    const extension = createClientExtension({ settings: clientSettings });
    await connect(route, [extension], { declares });
    expect(extension.negotiation()).toEqual({
      state: "invalid",
      problem: expect.stringContaining("Invalid ServerSettings"),
    });
  });

  test("unknown settings: both peers ignore them", async () => {
    const unknown: object = { addedByALaterRevision: true };
    const settings = { ...clientSettings, ...unknown };
    expect(await negotiationAtServer(route, [createClientExtension({ settings })])).toMatchObject({
      state: "active",
      settings: clientSettings,
    });

    const extension = createClientExtension({ settings: clientSettings });
    await connect(route, [extension], { options: { settings: { ...serverSettings, ...unknown } } });
    expect(extension.negotiation()).toMatchObject({ state: "active", settings: serverSettings });
  });
});

test("a server in its own process negotiates over stdio", async () => {
  const revision = REVISIONS.at(-1) ?? REVISIONS[0];
  const extension = createClientExtension({ settings: clientSettings });
  const client = await connect({ revision, transport: "stdio" }, [extension]);
  expect(extension.negotiation()).toEqual({ state: "active", settings: serverSettings });
  expect((await client.callTool({ name: "greet" })).content).toMatchObject(greeting);
});
