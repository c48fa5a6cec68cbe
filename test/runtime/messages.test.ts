import { CLIENT_CAPABILITIES_META_KEY } from "@modelcontextprotocol/client";
import { fromJsonSchema, type ServerExtension } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { REVISIONS } from "../snapshot/src/generated/harness/client.js";
import { createClientExtension } from "./support/client.js";
import { connect, connectTo, ROUTES, startHttp } from "./support/connect.js";
import {
  clientSettings,
  EXTENSION_ID,
  METHODS,
  NOTIFICATIONS,
  serverSettings,
} from "./support/extension.js";
import { createServerExtension, createServerFactory } from "./support/server.js";

const { limit } = serverSettings;

function listeningClient(warnBelow: number) {
  const warnings = [];
  const extension = createClientExtension({
    settings: { ...clientSettings, warnBelow },
    onLow: (warning) => warnings.push(warning),
  });
  return { extension, warnings };
}

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("tool calls spend the budget, and the client is warned below its threshold", async () => {
    const { extension, warnings } = listeningClient(limit - 1);
    const client = await connect(route, [extension]);
    expect(await extension.status()).toMatchObject({ remaining: limit });

    const first = await client.callTool({ name: "greet" });
    expect(extension.metaOf(first)).toEqual({ remaining: limit - 1 });
    expect(warnings).toEqual([]);

    await client.callTool({ name: "greet" });
    expect(warnings).toEqual([{ remaining: limit - 2, warnBelow: limit - 1 }]);
    expect(await extension.status()).toMatchObject({ remaining: limit - 2 });
  });
});

test("concurrent clients each get what their own settings ask for", async () => {
  const url = await startHttp(
    createServerFactory([createServerExtension({ settings: serverSettings })]),
  );
  await Promise.all(
    [...REVISIONS, ...REVISIONS].map(async (revision, index) => {
      const warnBelow = limit + index;
      const { extension, warnings } = listeningClient(warnBelow);
      const client = await connectTo(url, [extension], revision);
      await Promise.all([client.callTool({ name: "greet" }), client.callTool({ name: "greet" })]);
      expect(warnings).toMatchObject([{ warnBelow }, { warnBelow }]);
    }),
  );
});

test.each(ROUTES.filter(({ revision }) => revision === "2026-07-28"))(
  "settings hold for one request on $revision over $transport",
  async (route) => {
    const { extension, warnings } = listeningClient(0);
    const client = await connect(route, [extension]);
    const extensions = { [EXTENSION_ID]: { ...clientSettings, warnBelow: limit } };
    await client.callTool({
      name: "greet",
      _meta: { [CLIENT_CAPABILITIES_META_KEY]: { extensions } },
    });
    await client.callTool({ name: "greet" });
    expect(warnings).toEqual([{ remaining: limit - 1, warnBelow: limit }]);
  },
);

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

test.each(REVISIONS)(
  "the client passes on nothing that breaks the schema: %s",
  async (revision) => {
    const { extension, warnings } = listeningClient(limit);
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
  },
);

test.each(REVISIONS)("the client does not ask a server without a budget: %s", async (revision) => {
  const { extension } = listeningClient(0);
  await connectTo(await startHttp(createServerFactory([])), [extension], revision);
  await expect(extension.status()).rejects.toThrow("The server has not declared");
});
