import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, test } from "vitest";
import * as z from "zod";
import { datesOf, revisionOf, SUPPORTED_REVISIONS } from "../../../src/mcp/revisions/index.js";
import { cliPath } from "../../support/run.js";
import { ID, PROJECT, startHttpMock } from "./support.js";

const TRANSPORTS = {
  async stdio() {
    const program = { command: process.execPath, args: [cliPath, "mock"], cwd: PROJECT };
    const transport = new StdioClientTransport({ ...program, stderr: "pipe" });
    const chunks = transport.stderr.toArray();
    return { transport, readLog: async () => (await chunks).join("") };
  },
  async http() {
    const { url, end } = await startHttpMock();
    const transport = new StreamableHTTPClientTransport(new URL(url));
    return { transport, readLog: async () => (await end("SIGTERM")).log };
  },
};

const cases = Object.keys(TRANSPORTS).flatMap((name) =>
  datesOf(SUPPORTED_REVISIONS).map((date) => [name, date]),
);

test.each(cases)("the SDK's client gets each feature over %s in %s", async (name, date) => {
  const { transport, readLog } = await TRANSPORTS[name]();
  const client = new Client(
    { name: "sdk", version: "1.0.0" },
    {
      capabilities: { extensions: { [ID]: { region: "eu" } } },
      ...(revisionOf(date).hasHandshake
        ? { supportedProtocolVersions: [date] }
        : { versionNegotiation: { mode: "auto" } }),
    },
  );
  const heard = [];
  const anything = z.looseObject({});
  client.setNotificationHandler(`notifications/${ID}/changed`, { params: anything }, (params) => {
    heard.push(params);
  });
  await client.connect(transport);
  const request = (method, params) => client.request({ method, params }, anything);
  const call = (tool) => request("tools/call", { name: tool, budget: 1 });

  expect(client.getNegotiatedProtocolVersion()).toBe(date);
  expect(client.getServerCapabilities().extensions).toEqual({
    [ID]: { quota: expect.any(Number) },
  });
  const { tools } = await request("tools/list");
  expect(tools.map((tool) => [tool.name, tool.price])).toEqual(
    ["greet", "notify-changed", "notify-origin", "fail-busy"].map((tool) => [tool, 2.5]),
  );
  expect(await request(`${ID}/search`, { query: "a" })).toMatchObject({
    hits: [expect.any(String)],
  });
  expect(Object.values((await call("greet"))._meta)).toContainEqual(expect.any(Number));
  expect(heard).toEqual([]);
  await call("notify-changed");
  expect(heard).toMatchObject([{ uri: expect.any(String) }]);
  const busy = { code: 4001, data: { retryInMs: expect.any(Number) } };
  await expect(call("fail-busy")).rejects.toMatchObject(busy);
  const [{ uri }] = (await client.listResources()).resources;
  expect((await client.readResource({ uri })).contents).toMatchObject([{ uri }]);
  const [prompt] = (await client.listPrompts()).prompts;
  expect((await client.getPrompt({ name: prompt.name })).messages).toHaveLength(1);

  await client.close();
  const log = await readLog();
  expect(log).toMatch(/^< .*fail-busy.*\n> .*4001/m);
  expect(log.match(/^!.*/gm)).toBeNull();
});
