import { Client } from "@modelcontextprotocol/client";
import { fromJsonSchema, type ServerExtension } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { REVISIONS } from "../examples/client.js";
import { createServerFactory } from "../examples/server.js";
import { createClientExtension } from "../src/client.js";
import { EXTENSION_ID, METHODS, NOTIFICATIONS } from "../src/generated/types.js";
import { createServerExtension } from "../src/server.js";
import { connectTo, startHttp } from "./support/connect.js";
import {
  clientSettings,
  invalidClientSettings,
  invalidServerSettings,
  serverSettings,
} from "./support/settings.js";

/** Declares valid settings, and then gets every message wrong. */
const faultyServer: ServerExtension = {
  id: EXTENSION_ID,
  setup({ capability, use, setRequestHandler }) {
    const wrong = { remaining: "plenty" };
    capability(serverSettings);
    setRequestHandler(METHODS.status.method, { params: fromJsonSchema({}) }, () => wrong);
    use("tools/call", async (request, context, next) => {
      await context.mcpReq.notify({ method: NOTIFICATIONS.low.method, params: wrong });
      return { ...(await next(request, context)), _meta: { [EXTENSION_ID]: wrong } };
    });
  },
};

describe.each(REVISIONS)("%s", (revision) => {
  test("the client passes on nothing that breaks the schema", async () => {
    const warnings: unknown[] = [];
    const extension = createClientExtension({
      settings: clientSettings,
      onLow: (warning) => warnings.push(warning),
    });
    const url = await startHttp(createServerFactory([faultyServer]));
    const client = await connectTo(url, [extension], revision);
    const errors: string[] = [];
    client.onerror = ({ message }) => errors.push(message);

    expect(extension.metaOf(await client.callTool({ name: "greet" }))).toBeUndefined();
    expect(warnings).toEqual([]);
    expect(errors).toEqual([
      expect.stringContaining("Invalid LowNotification"),
      expect.stringContaining("Invalid ToolResultMeta"),
    ]);
    await expect(extension.status()).rejects.toThrow("Invalid StatusResult");
  });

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

test("a peer's own invalid settings are refused before anything is sent", () => {
  // @ts-expect-error: settings often come from a file, where no compiler checks them.
  expect(() => createClientExtension({ settings: invalidClientSettings })).toThrow("Invalid");
  // @ts-expect-error: the same.
  expect(() => createServerExtension({ settings: invalidServerSettings })).toThrow("Invalid");
});

test("a client extension serves one client", () => {
  const extensions = [createClientExtension({ settings: clientSettings })];
  const createClient = () => new Client({ name: "test", version: "0" }, { extensions });
  createClient();
  expect(createClient).toThrow("for each client");
});
