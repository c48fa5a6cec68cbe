import type { Client } from "@modelcontextprotocol/client";
import { describe, expect, test } from "vitest";
import { uiSupport } from "../examples/ui-support.js";
import { createClientExtension } from "../src/client.js";
import { VIEW_URI } from "../src/generated/app/server.js";
import { EXTENSION_ID } from "../src/generated/types.js";
import { connect, ROUTES } from "./support/connect.js";
import { clientSettings, serverSettings } from "./support/settings.js";

const { limit } = serverSettings;

async function toolNames(client: Client): Promise<string[]> {
  return (await client.listTools()).tools.map(({ name }) => name);
}

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("a client with both extensions gets the view, its data and new figures", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    const client = await connect(route, [extension, uiSupport]);
    expect(client.getServerCapabilities()?.extensions).toHaveProperty([uiSupport.id]);
    expect((await client.listTools()).tools).toMatchObject([
      { name: "greet" },
      { name: "show_budget", _meta: { ui: { resourceUri: VIEW_URI } } },
      { name: "refresh_budget", _meta: { ui: { visibility: ["app"] } } },
    ]);

    const { contents } = await client.readResource({ uri: VIEW_URI });
    expect(contents).toMatchObject([
      {
        uri: VIEW_URI,
        mimeType: "text/html;profile=mcp-app",
        text: expect.stringMatching(/^<!doctype html>.*<script type="module">.*refresh_budget/s),
      },
    ]);

    for (const [name, remaining] of [
      ["show_budget", limit - 1],
      ["refresh_budget", limit - 2],
    ] as const) {
      const result = await client.callTool({ name });
      expect(result.structuredContent).toMatchObject({ limit, remaining, counted: true });
      expect(extension.metaOf(result)).toMatchObject({ remaining });
    }
  });

  test("a client without MCP Apps gets text, and is not offered the view's own tool", async () => {
    const client = await connect(route, [createClientExtension({ settings: clientSettings })]);
    expect(await toolNames(client)).toEqual(["greet", "show_budget"]);
    expect((await client.callTool({ name: "show_budget" })).content).toEqual([
      { type: "text", text: expect.stringContaining(`${limit - 1} of ${limit}`) },
    ]);
  });

  test("a client with MCP Apps only learns that its calls are not counted", async () => {
    const options = { settings: serverSettings, mandatory: false };
    const client = await connect(route, [uiSupport], { options });
    const result = await client.callTool({ name: "show_budget" });
    expect(result.structuredContent).toMatchObject({ remaining: limit, counted: false });
    expect(result._meta?.[EXTENSION_ID]).toBeUndefined();
  });

  test("a server that requires the extension refuses such a client", async () => {
    const options = { settings: serverSettings, mandatory: true };
    const client = await connect(route, [uiSupport], { options });
    await expect(client.callTool({ name: "show_budget" })).rejects.toMatchObject({ code: -32021 });
  });
});
