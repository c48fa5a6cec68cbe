import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { describe, expect, test, vi } from "vitest";
import { createClientExtension } from "../src/client.js";
import { callTool } from "../src/generated/tasks/client.js";
import { connect, ROUTES, type Route } from "./support/connect.js";
import { clientSettings, serverSettings } from "./support/settings.js";

const { limit } = serverSettings;
const count = (args: Record<string, number>) => ({ name: "count", arguments: args });

/** Connects a client that has both extensions, to a server that runs one call at a time. */
async function connectBoth(route: Route) {
  const extension = createClientExtension({ settings: clientSettings });
  const tasks = new TasksClientExtension();
  const settings = { ...serverSettings, maxRunning: 1 };
  await connect(route, [extension, tasks], {
    options: { settings, tasks: { pollIntervalMs: 10 } },
  });
  return { extension, tasks };
}

test("on 2026-07-28, the slow tool answers with a task", async () => {
  const { tasks } = await connectBoth({ revision: "2026-07-28", transport: "memory" });
  expect(await tasks.callTool(count({ to: 1, stepMs: 0 }))).toMatchObject({ kind: "task" });
});

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("a finished call is counted once, and a failed one is not", async () => {
    const peer = await connectBoth(route);
    await expect(callTool(peer, count({ failAt: 1, stepMs: 0 }))).rejects.toThrow("Internal error");
    const result = await callTool(peer, count({ to: 2, stepMs: 0 }));
    expect(result.content).toEqual([{ type: "text", text: "Counted to 2." }]);
    expect(peer.extension.metaOf(result)).toEqual({ remaining: limit - 1 });
  });

  test("a call reports progress, counts against maxRunning, and can be stopped", async () => {
    const peer = await connectBoth(route);
    const stop = new AbortController();
    const onProgress = vi.fn();
    const call = callTool(peer, count({ to: 1000, stepMs: 50 }), {
      signal: stop.signal,
      onProgress,
    });
    await vi.waitFor(
      () => expect(onProgress).toHaveBeenCalledWith(expect.objectContaining({ total: 1000 })),
      { timeout: 20_000 },
    );
    expect(await callTool(peer, count({ to: 1 }))).toMatchObject({ isError: true });

    stop.abort();
    await expect(call).rejects.toThrow("abort");
  });
});
