import { describe, expect, test } from "vitest";
import { createClientExtension } from "./support/client.js";
import { connect, ROUTES, sendUnchecked } from "./support/connect.js";
import {
  clientSettings,
  EXTENSION_ID,
  invalidClientSettings,
  invalidServerSettings,
  METHODS,
  serverSettings,
} from "./support/extension.js";
import { declaring } from "./support/servers.js";

const optional = { options: { settings: serverSettings, mandatory: false } };
const mandatory = { options: { settings: serverSettings, mandatory: true } };
const greeting = [{ type: "text", text: "Hello!" }];
const refusal = {
  code: -32021,
  message: expect.stringContaining(EXTENSION_ID),
  data: { requiredCapabilities: { extensions: { [EXTENSION_ID]: {} } } },
};

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("both peers: the extension is active", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    const client = await connect(route, [extension], mandatory);
    expect(extension.negotiation()).toEqual({ state: "active", settings: serverSettings });

    const result = await client.callTool({ name: "greet" });
    expect(result.content).toEqual(greeting);
    expect(extension.metaOf(result)).toBeDefined();
  });

  test("client only: the client keeps to the core protocol", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    const client = await connect(route, [extension], "without the extension");
    expect(extension.negotiation()).toEqual({ state: "absent" });

    const result = await client.callTool({ name: "greet" });
    expect(result.content).toEqual(greeting);
    expect(extension.metaOf(result)).toBeUndefined();
  });

  describe.each([
    { name: "server only", extensions: [] },
    ...invalidClientSettings.map((settings) => ({
      name: "invalid client settings",
      extensions: [declaring(settings)],
    })),
  ])("$name", ({ extensions }) => {
    test("the server falls back for tools, and refuses its own methods", async () => {
      const client = await connect(route, extensions, optional);
      const result = await client.callTool({ name: "greet" });
      expect(result.content).toEqual(greeting);
      expect(result._meta?.[EXTENSION_ID]).toBeUndefined();

      for (const { method } of Object.values<{ method: string }>(METHODS)) {
        await expect(sendUnchecked(client, method)).rejects.toMatchObject(refusal);
      }
    });

    test("a server that requires the extension refuses tool calls", async () => {
      const client = await connect(route, extensions, mandatory);
      await expect(client.callTool({ name: "greet" })).rejects.toMatchObject(refusal);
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
    const extension = createClientExtension({ settings: { ...clientSettings, ...unknown } });
    const client = await connect(route, [extension], {
      options: { settings: { ...serverSettings, ...unknown }, mandatory: true },
    });
    expect(extension.negotiation()).toMatchObject({ state: "active", settings: serverSettings });
    const result = await client.callTool({ name: "greet" });
    expect(extension.metaOf(result)).toBeDefined();
  });
});
