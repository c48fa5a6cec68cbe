import { pathToFileURL } from "node:url";
import type { Client, JSONObject } from "@modelcontextprotocol/client";
import { registerAppTool } from "@modelcontextprotocol/ext-apps/server";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { describe, expect, onTestFinished, test } from "vitest";
import { bundlePage } from "../../src/runtime/app/bundle-page.js";
import { linkToView } from "../../src/runtime/app/protocol.js";
import * as runtime from "../../src/runtime/app/with-view.js";
import { listen } from "../../src/runtime/http/serve.js";
import { uiSupport } from "../../templates/typescript/app/examples/ui-support.js";
import { tempFolder } from "../support/run.js";
import { createClientExtension } from "./support/client.js";
import { connect, connectTo, ROUTES, startHttp } from "./support/connect.js";
import { clientSettings, EXTENSION_ID, serverSettings } from "./support/extension.js";
import { createServerExtension, createServerFactory, VIEW_URI } from "./support/server.js";

const { limit } = serverSettings;
const view = await bundlePage(new URL("support/view/", import.meta.url));
const withView = { options: { settings: serverSettings, view } };

async function toolNames(client: Client): Promise<string[]> {
  return (await client.listTools()).tools.map(({ name }) => name);
}

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("a client with both extensions gets the view, its data and new figures", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    const client = await connect(route, [extension, uiSupport], withView);
    expect(client.getServerCapabilities()?.extensions).toHaveProperty([uiSupport.id]);
    expect((await client.listTools()).tools).toMatchObject([
      { name: "greet" },
      { name: "count" },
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
    const client = await connect(
      route,
      [createClientExtension({ settings: clientSettings })],
      withView,
    );
    expect(await toolNames(client)).toEqual(["greet", "count", "show_budget"]);
    expect((await client.callTool({ name: "show_budget" })).content).toEqual([
      { type: "text", text: expect.stringContaining(`${limit - 1} of ${limit}`) },
    ]);
  });

  test("a client with MCP Apps only learns that its calls are not counted", async () => {
    const options = { settings: serverSettings, view, mandatory: false };
    const client = await connect(route, [uiSupport], { options });
    const result = await client.callTool({ name: "show_budget" });
    expect(result.structuredContent).toMatchObject({ remaining: limit, counted: false });
    expect(result._meta?.[EXTENSION_ID]).toBeUndefined();
  });

  test("a server that requires the extension refuses such a client", async () => {
    const options = { settings: serverSettings, view, mandatory: true };
    const client = await connect(route, [uiSupport], { options });
    await expect(client.callTool({ name: "show_budget" })).rejects.toMatchObject({ code: -32021 });
  });
});

test.each<JSONObject>([{}, { mimeTypes: 5 }, { mimeTypes: ["text/plain"] }])(
  "MCP Apps with the settings %j counts as no support for views",
  async (settings) => {
    const url = await startHttp(createServerFactory([createServerExtension({ view })]));
    const client = await connectTo(
      url,
      [{ id: uiSupport.id, setup: ({ capability }) => capability(settings) }],
      "2026-07-28",
    );
    expect(await toolNames(client)).toContain("show_budget");
    expect(await toolNames(client)).not.toContain("refresh_budget");
  },
);

test("without a legacy session, the view keeps its tool", async () => {
  const factory = createServerFactory([createServerExtension({ view, mandatory: false })]);
  const handler = createMcpHandler(factory);
  const { url, close } = await listen(0, (request) => handler.fetch(request));
  onTestFinished(close);
  const client = await connectTo(url, [uiSupport], "2025-11-25");
  expect(await toolNames(client)).toContain("refresh_budget");
});

test("a server can declare MCP Apps itself", async () => {
  const own = { id: uiSupport.id, setup() {} };
  const url = await startHttp(createServerFactory([createServerExtension({ view }), own]));
  const client = await connectTo(url, [uiSupport], "2026-07-28");
  expect(await toolNames(client)).toContain("show_budget");
});

test("a tool links to the view as the official helper would link it", () => {
  const server = { registerTool: (_name, { _meta }) => _meta };
  const _meta = { ui: { resourceUri: VIEW_URI, visibility: ["app"] } };
  expect(linkToView(VIEW_URI, ["app"])).toEqual(registerAppTool(server, "tool", { _meta }));
});

test("a view can declare origins, and any tool for views alone is kept from a model", async () => {
  const csp = { connectDomains: ["https://api.example"] };
  const extension = runtime.withView(
    { uri: VIEW_URI, html: async () => view, csp },
    createServerExtension(),
    (server) => server.registerTool("save", { _meta: { ui: { visibility: ["app"] } } }, () => {}),
  );
  const client = await connectTo(
    await startHttp(createServerFactory([extension])),
    [],
    "2026-07-28",
  );
  const { contents } = await client.readResource({ uri: VIEW_URI });
  expect(contents[0]._meta).toEqual({ ui: { prefersBorder: true, csp } });
  expect(await toolNames(client)).toEqual(["greet", "count"]);
});

test("a page's byte order mark is dropped", async () => {
  const page = "\uFEFF<!doctype html><head></head>";
  const folder = tempFolder({ "index.html": page, "style.css": "", "main.ts": "" });
  expect(await bundlePage(pathToFileURL(`${folder}/`))).toMatch(/^<!doctype/);
});
