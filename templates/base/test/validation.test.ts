import { Client } from "@modelcontextprotocol/client";
import { describe, expect, test } from "vitest";
import { REVISIONS } from "../examples/client.js";
import { createServerFactory } from "../examples/server.js";
import { createClientExtension } from "../src/client.js";
import type { ClientSettings, ServerSettings } from "../src/generated/types.js";
import { hasToolResultMeta } from "../src/runtime/validation.js";
import { createServerExtension } from "../src/server.js";
import { connectTo, startHttp } from "./support/connect.js";
import {
  clientSettings,
  invalidClientSettings,
  invalidServerSettings,
  serverSettings,
} from "./support/settings.js";

describe.each(REVISIONS)("%s", (revision) => {
  test("the server keeps what a tool has put in _meta, on a failed call too", async () => {
    const factory = createServerFactory([createServerExtension({ settings: serverSettings })]);
    const url = await startHttp(() => {
      const server = factory();
      server.registerTool("fail", {}, () => ({ content: [], isError: true, _meta: { kept: 1 } }));
      return server;
    });
    const extension = createClientExtension({ settings: clientSettings });
    const client = await connectTo(url, [extension], revision);
    const result = await client.callTool({ name: "fail" });
    expect(result).toMatchObject({ isError: true, _meta: { kept: 1 } });
    expect(extension.metaOf(result) !== undefined).toBe(hasToolResultMeta);
  });
});

// Settings often come from a file, where no compiler checks them.
test.each(invalidClientSettings)("a client refuses to declare %j", (invalid) => {
  const settings = invalid as ClientSettings;
  expect(() => createClientExtension({ settings })).toThrow("Invalid ClientSettings");
});

test.each(invalidServerSettings)("a server refuses to declare %j", (invalid) => {
  const settings = invalid as ServerSettings;
  expect(() => createServerExtension({ settings })).toThrow("Invalid ServerSettings");
});

test("a client extension serves one client", () => {
  const extensions = [createClientExtension({ settings: clientSettings })];
  const createClient = () => new Client({ name: "test", version: "0" }, { extensions });
  createClient();
  expect(createClient).toThrow("for each client");
});
