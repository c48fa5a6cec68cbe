import { McpServer } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { bindClient } from "../../src/runtime/core/client-extension.js";
import { bindMetaFor, serveExtension } from "../../src/runtime/core/server-extension.js";
import { connectInProcess, ROUTES, sendUnchecked } from "./support/connect.js";

const cost = { key: "annotations.cost", member: true, definition: "Cost" };
const model = {
  id: "com.example/prices",
  schema: { $defs: { ClientSettings: {}, ServerSettings: {}, Cost: { type: "integer" } } },
  methods: {},
  notifications: {},
  objectMeta: { cost: { ...cost, objects: ["Tool", "ContentBlock"] } },
};

function createServer() {
  const metaFor = bindMetaFor(model);
  const mcp = new McpServer(
    { name: "test", version: "0" },
    { extensions: [serveExtension(model, {})] },
  );
  const run = () => ({
    content: [{ type: "text", text: "a", _meta: metaFor("ContentBlock", { cost: 4 }) }],
  });
  const _meta = metaFor("Tool", { cost: 1 });
  mcp.registerTool("beside", { annotations: { readOnlyHint: true }, _meta }, run);
  mcp.registerTool("alone", { _meta }, run);
  mcp.registerTool("direct", { annotations: { cost: 2 } }, run);
  mcp.registerTool("invalid", { annotations: { cost: "high" } }, run);
  return mcp;
}

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("a member goes into `annotations`, beside core's own", async () => {
    const { extension } = bindClient(model, {});
    const client = await connectInProcess(route, [extension], createServer);
    const { tools } = await client.listTools();
    expect(tools.map(({ annotations }) => annotations)).toEqual([
      { readOnlyHint: true, cost: 1 },
      { cost: 1 },
      { cost: 2 },
      undefined,
    ]);
    expect(tools.map((tool) => extension.objectMetaOf(tool, "cost"))).toEqual([1, 1, 2, undefined]);
    const { content } = await client.callTool({ name: "alone" });
    expect(content).toEqual([{ type: "text", text: "a", annotations: { cost: 4 } }]);
  });

  test("a client without the extension gets only core's annotations", async () => {
    const client = await connectInProcess(route, [], createServer);
    const { tools } = await sendUnchecked(client, "tools/list", {});
    expect(tools.flatMap(({ annotations }) => annotations ?? [])).toEqual([{ readOnlyHint: true }]);
  });
});
