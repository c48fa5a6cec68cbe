import { describe, expect, test } from "vitest";
import { createClientExtension } from "../src/client.js";
import {
  clientSettings,
  invalidClientSettings,
  invalidServerSettings,
  serverSettings,
} from "../src/generated/examples.js";
import { EXTENSION, hasToolResultMeta } from "../src/generated/extension.js";
import {
  connect,
  declaring,
  negotiationAtServer,
  REVISIONS,
  ROUTES,
  sendUnchecked,
} from "../src/generated/harness/connect.js";
import { EXTENSION_ID } from "../src/generated/types.js";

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

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("both peers: the extension is active", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    const client = await connect(route, [extension]);
    // The server may compute its settings for each client, so only the schema binds them.
    expect(extension.negotiation()).toMatchObject({ state: "active" });

    const result = await client.callTool({ name: "greet" });
    expect(result.content).toMatchObject(greeting);
    if (hasToolResultMeta) expect(extension.metaOf(result)).toEqual(result._meta?.[EXTENSION_ID]);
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
      expect(await negotiationAtServer(route.revision, extensions)).toMatchObject({ state });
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
    const unknown: object = { addedByALaterRelease: true };
    const later = createClientExtension({ settings: { ...clientSettings, ...unknown } });
    expect(await negotiationAtServer(route.revision, [later])).toMatchObject({
      state: "active",
      settings: clientSettings,
    });

    const extension = createClientExtension({ settings: clientSettings });
    await connect(route, [extension], { options: { settings: { ...serverSettings, ...unknown } } });
    expect(extension.negotiation()).toMatchObject({ state: "active" });
  });
});

test("a server in its own process negotiates over stdio", { timeout: 60_000 }, async () => {
  const revision = REVISIONS.at(-1) ?? REVISIONS[0];
  const extension = createClientExtension({ settings: clientSettings });
  const client = await connect({ revision, transport: "stdio" }, [extension]);
  expect(extension.negotiation()).toMatchObject({ state: "active" });
  expect((await client.callTool({ name: "greet" })).content).toMatchObject(greeting);
});
