import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { inputRequired, McpServer } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { serveExtension } from "../../src/runtime/core/server-extension.js";
import { longRunning } from "../../src/runtime/tasks/long-running.js";
import { withTasks } from "../../src/runtime/tasks/with-tasks.js";
import { callTool, createClientExtension } from "./support/client.js";
import { connectInProcess, ROUTES } from "./support/connect.js";
import { EXTENSION, serverSettings } from "./support/extension.js";

const TASK_OPTIONS = { pollIntervalMs: 5 };
const answered = (answer) => ({ content: [], structuredContent: { answer } });

/** Gives a function that has the server put the question, and gives the answer as it arrived. */
async function connectAsked(route, asker, question, answering) {
  const hook = (_request, _next, { context }) => {
    const answer = context.mcpReq.inputResponses?.only;
    return answer ? answered(answer) : inputRequired({ inputRequests: { only: question } });
  };
  const hooks = asker === "a hook" ? { "tools/call": hook } : {};
  const served = serveExtension(EXTENSION, { settings: serverSettings, hooks });
  const extensions = [asker === "a hook" ? served : withTasks(EXTENSION, served, 4, TASK_OPTIONS)];
  const factory = () => {
    const mcp = new McpServer({ name: "test", version: "0" }, { extensions });
    mcp.registerTool("ask", {}, (context) =>
      longRunning(context, async ({ ask }) => answered(await ask(question))),
    );
    return mcp;
  };
  const peer = { extension: createClientExtension(), tasks: new TasksClientExtension() };
  await connectInProcess(route, [peer.extension, peer.tasks, answering], factory);
  return async () => (await callTool(peer, { name: "ask" })).structuredContent.answer;
}

/** A client's part that answers one method. */
const answering = (capabilities, method, handler) => ({
  id: "com.example/answers",
  setup({ client }) {
    client.registerCapabilities(capabilities);
    client.setRequestHandler(method, handler);
  },
});

describe.each(["a hook", "long-running work"])("a question from %s", (asker) => {
  describe.each(ROUTES)("in $revision over $transport", (route) => {
    const roots = { method: "roots/list" };
    const sampling = { method: "sampling/createMessage", params: { messages: [], maxTokens: 1 } };
    const block = { type: "text", text: "Hello" };
    const sampled = { role: "assistant", model: "m", content: block };

    /** A hook's result is sent as it is, where the SDK would parse a handler's. */
    function askHook(question, answer) {
      const capabilities = { roots: {}, sampling: {} };
      const setup = ({ client, use }) => {
        client.registerCapabilities(capabilities);
        client.setRequestHandler(question.method, () => ({}));
        use(question.method, async () => answer);
      };
      return connectAsked(route, asker, question, { id: "com.example/answers", setup });
    }

    test.each([
      [roots, { roots: [{ uri: "file:///a", shelf: "attic" }] }],
      [sampling, { ...sampled, content: { ...block, shelf: "attic" } }],
    ])("gets the whole answer to $method", async (question, answer) => {
      expect(await (await askHook(question, answer))()).toEqual(answer);
    });

    if (route.revision === "2026-07-28") return;

    test("gets no answer that core does not allow", async () => {
      const ask = await askHook(roots, { roots: [{ uri: 1 }] });
      await expect(ask()).rejects.toMatchObject({ code: -32603 });
    });
  });

  // 2025-06-18 has no URL mode.
  describe.each(ROUTES.filter(({ revision }) => revision !== "2025-06-18"))(
    "to open a URL, in $revision over $transport",
    (route) => {
      const url = "https://example.com/sign-in";
      const signIn = inputRequired.elicitUrl({ message: "Sign in", url });

      async function askTwice(question) {
        const received = [];
        const client = answering({ elicitation: { url: {} } }, "elicitation/create", (request) => {
          received.push(request.params);
          return { action: "accept" };
        });
        const ask = await connectAsked(route, asker, question, client);
        expect([await ask(), await ask()]).toEqual([{ action: "accept" }, { action: "accept" }]);
        expect(received).toMatchObject([{ url }, { url }]);
        return received.map(({ elicitationId }) => elicitationId);
      }

      if (route.revision === "2026-07-28") {
        test("has no id", async () => {
          expect(await askTwice(signIn)).toEqual([undefined, undefined]);
        });
        return;
      }

      test("gets a new id each time", async () => {
        const [first, second] = await askTwice(signIn);
        expect([first, second]).toEqual([expect.any(String), expect.any(String)]);
        expect(first).not.toBe(second);
      });

      test("keeps an id of its own", async () => {
        const params = { ...signIn.params, elicitationId: "own" };
        expect(await askTwice({ ...signIn, params })).toEqual(["own", "own"]);
      });
    },
  );
});
