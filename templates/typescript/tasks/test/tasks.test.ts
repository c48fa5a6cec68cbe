import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { describe, expect, test, vi } from "vitest";
import { createCountingFactory } from "../examples/tasks-server.js";
import { createClientExtension } from "../src/client.js";
import { clientSettings, serverSettings } from "../src/generated/examples.js";
import type { Revision } from "../src/generated/harness/client.js";
import { connectTo, startHttp } from "../src/generated/harness/connect.js";
import { callTool } from "../src/generated/tasks/client.js";
import { PROTOCOL_REVISIONS } from "../src/generated/types.js";
import { createServerExtension } from "../src/server.js";

const count = (args: Record<string, number>) => ({ name: "count", arguments: args });

/** Connects a client that has both extensions, to a server that runs one call at a time. */
async function connectBoth(revision: Revision) {
  const extension = createClientExtension({ settings: clientSettings });
  const tasks = new TasksClientExtension();
  const options = {
    settings: serverSettings,
    tasks: { maxRunningPerCaller: 1, pollIntervalMs: 10 },
  };
  const url = await startHttp(createCountingFactory(createServerExtension(options)));
  await connectTo(url, [extension, tasks], revision);
  return { extension, tasks };
}

test("in the newest protocol version, the slow tool answers with a task", async () => {
  const { tasks } = await connectBoth(PROTOCOL_REVISIONS[0]);
  expect(await tasks.callTool(count({ to: 1, stepMs: 0 }))).toMatchObject({
    kind: "task",
    task: { statusMessage: "Counting to 1" },
  });
});

describe.each(PROTOCOL_REVISIONS)("%s", (revision) => {
  test("a failed call hides its error, and a finished one gives its result", async () => {
    const peer = await connectBoth(revision);
    await expect(callTool(peer, count({ failAt: 1, stepMs: 0 }))).rejects.toThrow("Internal error");
    const result = await callTool(peer, count({ to: 2, stepMs: 0 }));
    expect(result.content).toMatchObject([{ type: "text", text: "Counted to 2." }]);
  });

  test("a call reports progress, counts against the limit, and can be stopped", async () => {
    const peer = await connectBoth(revision);
    const stop = new AbortController();
    const onProgress = vi.fn();
    const call = callTool(peer, count({ to: 1000, stepMs: 50 }), {
      signal: stop.signal,
      onProgress,
    });
    await vi.waitFor(
      () =>
        expect(onProgress).toHaveBeenCalledWith(
          expect.objectContaining({ message: expect.stringMatching(/^Counted \d+ of 1000$/) }),
        ),
      { timeout: 20_000 },
    );
    expect(await callTool(peer, count({ to: 1 }))).toMatchObject({ isError: true });

    stop.abort();
    await expect(call).rejects.toThrow("abort");
  });
});
