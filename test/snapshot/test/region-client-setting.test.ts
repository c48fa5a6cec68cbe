import type { ClientExtension } from "@modelcontextprotocol/client";
import type { ServerExtension } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { createServerFactory } from "../examples/server.js";
import { createClientExtension } from "../src/client.js";
import { negotiateRequest } from "../src/generated/server.js";
import type { ClientSettings } from "../src/generated/types.js";
import { createServerExtension } from "../src/server.js";
import { connectTo, ROUTES, startHttp } from "./support/connect.js";
import { declaring } from "./support/servers.js";
import { clientSettings, serverSettings } from "./support/settings.js";

const settings: ClientSettings = {
  ...clientSettings,
  region: "example",
};

// Except on stdio, the server runs in this process, where the test can watch it.
describe.each(ROUTES.filter(({ transport }) => transport !== "stdio"))("$revision", (route) => {
  /** What the server makes of the client's declaration. */
  async function negotiate(extension: ClientExtension) {
    let negotiation: unknown;
    const observer: ServerExtension = {
      id: "com.example.test/observer",
      setup: ({ mcp, use }) =>
        use("tools/list", (request, context, next) => {
          negotiation = negotiateRequest(mcp, context);
          return next(request, context);
        }),
    };
    const server = createServerExtension({ settings: serverSettings });
    const url = await startHttp(createServerFactory([server, observer]));
    const client = await connectTo(url, [extension], route.revision);
    await client.listTools();
    return negotiation;
  }

  test("the server receives region", async () => {
    const extension = createClientExtension({ settings });
    expect(await negotiate(extension)).toEqual({ state: "active", settings });
  });

  test("the server does not take region of the wrong type", async () => {
    const extension = declaring({ ...settings, region: [] });
    expect(await negotiate(extension)).toMatchObject({ state: "invalid" });
  });

  test("the server does not take a declaration without region", async () => {
    const extension = declaring({});
    expect(await negotiate(extension)).toMatchObject({ state: "invalid" });
  });
});
