import { expect, it } from "vitest";
import { cli, tempFolder } from "../../support/run.js";
import { startHttpMock } from "../mock/support.js";
import { MODERN, parseReport } from "./support.js";

const $defs = {
  JobRequest: {
    properties: {
      method: { const: "jobs/get" },
      params: { properties: { jobId: { type: "string" } }, required: ["jobId"] },
    },
  },
  JobResult: { type: "object" },
};
const step = { send: "jobs/get", params: { jobId: "j1" } };
const rows = {
  served: { ...step, expect: { result: {} } },
  sent: { ...step, headers: { "Mcp-Name": "j1" }, expect: { result: {} } },
  demanded: { ...step, headers: { "Mcp-Name": null }, expect: { error: { code: -32020 } } },
};
const checksWith = (mcpName) =>
  JSON.stringify({
    formatVersion: 1,
    extension: "com.example/jobs",
    protocols: [MODERN],
    schema: "s.json",
    methods: { "jobs/get": { mcpName } },
    requirements: Object.entries(rows).map(([id, own]) => ({
      id,
      level: "must",
      text: "x",
      transports: ["http"],
      steps: [own],
    })),
  });
const folder = () =>
  tempFolder({
    "s.json": JSON.stringify({ $defs }),
    "named.yaml": checksWith("jobId"),
    "plain.yaml": checksWith(undefined),
    "misspelt.yaml": checksWith("jobID"),
  });

it.each([
  ["named.yaml", "passed"],
  ["plain.yaml", "failed"],
])("with %s, a server that demands the header has %s", async (checks, verdict) => {
  const cwd = folder();
  const { url } = await startHttpMock(["--checks=named.yaml"], cwd);
  const args = ["verify", `--checks=${checks}`, "--format=json", "--url", url];
  const { resultsOf } = parseReport(await cli(args, { cwd }));
  const verdicts = Object.keys(rows).map((id) => resultsOf(id)[0].verdict);
  expect(verdicts).toEqual([verdict, "passed", "passed"]);
});

it("refuses a parameter that the method does not have", async () => {
  const run = await cli(["verify", "--checks=misspelt.yaml", "--", "none"], { cwd: folder() });
  expect([run.code, run.stderr]).toEqual([2, expect.stringContaining("no parameter `jobID`")]);
});
