import { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { describe, expect, test, vi } from "vitest";
import { bindClient } from "../../src/runtime/core/client-extension.js";
import {
  bindMetaFor,
  createCallContext,
  serveExtension,
} from "../../src/runtime/core/server-extension.js";
import { connectInProcess, ROUTES } from "./support/connect.js";

const id = "com.example/prices";
const onTools = { definition: "Cost", objects: ["Tool"] };
const model = {
  id,
  schema: { $defs: { ClientSettings: {}, ServerSettings: {}, Cost: { type: "integer" } } },
  methods: {},
  notifications: {},
  objectMeta: { cost: { ...onTools, key: id }, fee: { ...onTools, key: "fee", member: true } },
};
const metaFor = bindMetaFor(model);
const REGISTERED = {
  fixed: metaFor("Tool", { cost: 3, fee: 0 }),
  computed: metaFor("Tool", { cost: (call) => call.clientSettings.rate }),
  written: { [id]: 4 },
  plain: undefined,
  broken: metaFor("Tool", { cost: () => "much" }),
};

/** Each tool answers with what it reads of itself. */
function serving(definition) {
  return () => {
    const extensions = [serveExtension(model, definition)];
    const mcp = new McpServer({ name: "test", version: "0" }, { extensions });
    const inputSchema = fromJsonSchema({ type: "object", properties: { a: {}, b: {} } });
    for (const [name, _meta] of Object.entries(REGISTERED)) {
      mcp.registerTool(name, { _meta, inputSchema }, async (_arguments, context) => ({
        content: [],
        structuredContent: await createCallContext(model, mcp, context).call.toolMeta(name),
      }));
    }
    return mcp;
  };
}

const objectMeta = { fee: (_call, tool) => Object.keys(tool.inputSchema.properties).length };
const declaring = () => [bindClient(model, { settings: { rate: 7 } }).extension];

async function readAll(client) {
  const names = ["fixed", "computed", "written", "plain"];
  const results = await Promise.all(names.map((name) => client.callTool({ name })));
  return results.map(({ structuredContent }) => structuredContent);
}

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("a server reads the values that it lists on a tool", async () => {
    const client = await connectInProcess(route, declaring(), serving({ objectMeta }));
    expect(await readAll(client)).toEqual([
      { cost: 3, fee: 0 },
      { cost: 7, fee: 2 },
      { cost: 4, fee: 2 },
      { fee: 2 },
    ]);
  });

  test("for a client without the extension, it reads those that need no function", async () => {
    const client = await connectInProcess(route, [], serving({ objectMeta }));
    expect(await readAll(client)).toEqual([{ cost: 3, fee: 0 }, {}, { cost: 4 }, {}]);
  });

  test("a hook reads nothing of an unknown tool, and fails on an invalid value", async () => {
    const read = vi.fn();
    const hook = async (request, _next, call) => {
      read(await call.toolMeta(request.params.name));
      return { content: [] };
    };
    const factory = serving({ hooks: { "tools/call": hook } });
    const client = await connectInProcess(route, declaring(), factory);
    for (const name of ["fixed", "missing", "constructor"]) await client.callTool({ name });
    await expect(client.callTool({ name: "broken" })).rejects.toMatchObject({ code: -32603 });
    expect(read.mock.calls).toEqual([[{ cost: 3, fee: 0 }], [undefined], [undefined]]);
  });
});
