import { Client } from "@modelcontextprotocol/client";
import { describe, expect, test } from "vitest";
import { REVISIONS } from "../snapshot/src/generated/harness/client.js";
import { createClientExtension } from "./support/client.js";
import { connectTo, startHttp } from "./support/connect.js";
import {
  clientSettings,
  invalidClientSettings,
  invalidServerSettings,
  serverSettings,
} from "./support/extension.js";
import { createServerExtension, createServerFactory } from "./support/server.js";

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
    expect(extension.metaOf(result)).toBeDefined();
  });
});

// Settings often come from a file, where no compiler checks them.
test.each(invalidClientSettings)("a client refuses to declare %j", (settings) => {
  expect(() => createClientExtension({ settings })).toThrow("Invalid ClientSettings");
});

test.each(invalidServerSettings)("a server refuses to declare %j", (settings) => {
  expect(() => createServerExtension({ settings })).toThrow("Invalid ServerSettings");
});

test("a client extension serves one client", () => {
  const extensions = [createClientExtension({ settings: clientSettings })];
  const createClient = () => new Client({ name: "test", version: "0" }, { extensions });
  createClient();
  expect(createClient).toThrow("for each client");
});
