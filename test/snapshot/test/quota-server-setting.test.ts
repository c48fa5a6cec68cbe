import { describe, expect, test } from "vitest";
import { createClientExtension } from "../src/client.js";
import type { ServerSettings } from "../src/generated/types.js";
import { connect, ROUTES } from "./support/connect.js";
import { clientSettings, serverSettings } from "./support/settings.js";

const settings: ServerSettings = {
  ...serverSettings,
  quota: 3,
};

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("the client receives quota", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    await connect(route, [extension], { options: { settings } });
    expect(extension.negotiation()).toEqual({ state: "active", settings });
  });

  test("the client does not take quota of the wrong type", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    await connect(route, [extension], { declares: { ...settings, quota: "wrong" } });
    expect(extension.negotiation()).toMatchObject({ state: "invalid" });
  });
});
