import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { inputRequired, McpServer, ResourceTemplate } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { bindClient } from "../../src/runtime/core/client-extension.js";
import { serveExtension } from "../../src/runtime/core/server-extension.js";
import { connectInProcess, ROUTES } from "./support/connect.js";

const EXTENSION = {
  id: "com.example/shelves",
  schema: { $defs: { ClientSettings: {}, ServerSettings: {} } },
  methods: {},
  notifications: {},
};
const shelf = { room: "attic", row: [1, null] };
const uri = "note://a";
const block = { type: "text", text: "a" };

const shelved = (object) => ({ ...object, shelf });
const onEach = (list) => (result) => ({ ...result, [list]: result[list].map(shelved) });
const passOn = (request, next) => next(request);

/** The method, what a server's hook does to its result, and how a client asks for it. */
const RESULTS = [
  ["tools/list", onEach("tools"), (client) => client.listTools()],
  ["prompts/list", onEach("prompts"), (client) => client.listPrompts()],
  ["resources/list", onEach("resources"), (client) => client.listResources()],
  ["resources/templates/list", onEach("resourceTemplates"), (c) => c.listResourceTemplates()],
  ["resources/read", onEach("contents"), (client) => client.readResource({ uri })],
  ["tools/call", onEach("content"), (client) => client.callTool({ name: "a" })],
  [
    "prompts/get",
    (result) => ({ ...result, messages: [shelved({ role: "user", content: shelved(block) })] }),
    (client) => client.getPrompt({ name: "a" }),
  ],
];

describe.each(ROUTES)("$revision over $transport", (route) => {
  function connect(server, client, ...others) {
    const factory = () => {
      const extensions = [serveExtension(EXTENSION, server)];
      const mcp = new McpServer({ name: "test", version: "0" }, { extensions });
      const read = () => ({ contents: [{ uri, text: "a" }] });
      mcp.registerTool("a", {}, () => ({ content: [block] }));
      mcp.registerPrompt("a", {}, () => ({ messages: [] }));
      mcp.registerResource("a", uri, {}, read);
      mcp.registerResource("any", new ResourceTemplate("page://{id}", {}), {}, read);
      return mcp;
    };
    return connectInProcess(route, [bindClient(EXTENSION, client).extension, ...others], factory);
  }

  const changing = (method, change) => ({
    hooks: { [method]: async (request, next) => change(await next(request)) },
  });

  test.each(RESULTS)("a member in the result of %s reaches a hook", async (method, change, ask) => {
    const seen = [];
    const watching = (change) =>
      changing(method, (result) => {
        seen.push(change(result));
        return seen.at(-1);
      });
    const client = await connect(
      watching(change),
      watching((result) => result),
    );
    const returned = await ask(client);
    const { resultType, ttlMs, cacheScope, ...sent } = JSON.parse(JSON.stringify(seen[0]));
    expect(JSON.stringify(sent)).toContain("attic");
    expect(seen[1]).toMatchObject(sent);
    expect(returned).toMatchObject(sent);
  });

  test("a method without a hook is parsed as the SDK does", async () => {
    const hooks = { "tools/call": passOn };
    const client = await connect(changing("tools/list", onEach("tools")), { hooks });
    expect((await client.listTools()).tools[0]).not.toHaveProperty("shelf");
  });

  test("a member survives a call through the Tasks client", async () => {
    const tasks = new TasksClientExtension();
    const hooksForAllServers = { "tools/call": passOn };
    await connect(changing("tools/call", onEach("content")), { hooksForAllServers }, tasks);
    expect((await tasks.callTool({ name: "a" })).result.content).toEqual([shelved(block)]);
  });

  test("members of params reach the peer's hook, and the result after them is whole", async () => {
    const message = { role: "user", content: shelved(block) };
    const params = shelved({ messages: [message], maxTokens: 1 });
    const answer = { role: "assistant", model: "m", content: shelved(block) };
    const seen = {};
    const serve = (request, _next, { context }) => {
      const ask = { method: "sampling/createMessage", params };
      const given = context.mcpReq.inputResponses?.ask;
      if (!given) return inputRequired({ inputRequests: { ask } });
      seen.call = request.params;
      return { content: [given.content] };
    };
    const hooks = {
      "tools/call": (request, next) => next({ ...request, params: shelved(request.params) }),
      "sampling/createMessage": (request) => {
        seen.question = request.params;
        return answer;
      },
    };
    const setup = ({ client }) => {
      client.registerCapabilities({ sampling: {} });
      client.setRequestHandler("sampling/createMessage", () => answer);
    };
    const sampler = { id: "com.example/sampler", setup };
    const client = await connect({ hooks: { "tools/call": serve } }, { hooks }, sampler);
    expect((await client.callTool({ name: "a" })).content).toEqual([shelved(block)]);
    expect(seen).toMatchObject({ call: { shelf }, question: params });
  });

  test("a result that core does not allow is still refused", async () => {
    const broken = (result) => ({ ...result, tools: [shelved({ name: 1 })] });
    const hooks = { "tools/list": passOn };
    const client = await connect(changing("tools/list", broken), { hooks });
    await expect(client.listTools()).rejects.toThrow("Invalid result for tools/list");
  });

  test("contents stay either text or a blob, and get no other prototype", async () => {
    const blob = { uri, blob: "YQ==" };
    const contents = [{ ...blob, text: null, ["__proto__"]: { text: 1 } }];
    const server = changing("resources/read", (result) => ({ ...result, contents }));
    const client = await connect(server, { hooks: { "resources/read": passOn } });
    const [read] = (await client.readResource({ uri })).contents;
    expect([read, "text" in read]).toEqual([blob, false]);
  });
});
