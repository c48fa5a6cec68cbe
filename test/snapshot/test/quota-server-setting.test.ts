import type { JSONObject } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { createClientExtension } from "../src/client.js";
import { clientSettings, DECLARATIONS } from "../src/generated/examples.js";
import { connect, ROUTES } from "../src/generated/harness/connect.js";
import { declarationOf, EXTENSION_ID } from "../src/generated/index.js";

const { valid: settings, invalid } = DECLARATIONS.server.quota;

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("the server takes quota as an option", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    await connect(route, [extension], { options: { settings } });
    // It may declare another value to each client.
    expect(extension.negotiation()).toMatchObject({ state: "active" });
  });

  test("the client receives quota", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    const declares = declarationOf("server", settings)[EXTENSION_ID] as JSONObject;
    await connect(route, [extension], { declares });
    expect(extension.negotiation()).toEqual({ state: "active", settings });
  });

  test.each(invalid)("the client does not take %j", async (declares) => {
    const extension = createClientExtension({ settings: clientSettings });
    await connect(route, [extension], { declares });
    expect(extension.negotiation()).toMatchObject({ state: "invalid" });
  });
});
