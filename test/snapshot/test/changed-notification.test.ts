import { describe, expect, test, vi } from "vitest";
import { createClientExtension } from "../src/client.js";
import { connect, ROUTES } from "./support/connect.js";
import { clientSettings } from "./support/settings.js";

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("changed reaches the client during a tool call", async () => {
    const onChanged = vi.fn();
    const extension = createClientExtension({ settings: clientSettings, onChanged });
    const client = await connect(route, [extension]);
    const { tools } = await client.listTools();
    await client.callTool({ name: tools[0]?.name ?? "" });
    expect(onChanged).toHaveBeenCalledOnce();
  });
});
