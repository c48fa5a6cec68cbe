import { join } from "node:path";
import { expect, test } from "vitest";
import { createUnpublished, readText } from "../../support/created.js";
import { cli, cliPath, putFiles, repositoryRoot } from "../../support/run.js";
import { passes } from "../project/support.js";
import { parseReport } from "../verify/support.js";
import { ID, PROJECT, startHttpMock } from "./support.js";

/** Over both transports, in every revision. `files` are for both commands. */
async function verifyMock(cwd, files = [], ...flags) {
  const { url } = await startHttpMock(files, cwd);
  const command = [process.execPath, cliPath, "mock", ...files];
  const args = ["verify", "--format=json", ...files, ...flags, "--url", url, "--", ...command];
  const report = parseReport(await cli(args, { cwd }));
  expect([report.code, report.findings, report.runs.length]).toEqual([0, [], 6]);
  return report;
}

test("the mock of a feature of each kind passes verify", async () => {
  const { having } = await verifyMock(PROJECT);
  // No generic check asks for progress, or causes an error of the extension's.
  expect(having("not-testable")).toEqual(["server-sends-valid-origin-meta", "busy-error-data"]);
});

test("the mock refuses and ignores what the schema and the checks say", async () => {
  const root = await createUnpublished("--template=blank", "--mandatory");
  for (const addition of [
    "setting region",
    "method peek --undeclared --field uri:string",
    "notification seen --side client --field uri:string:required",
    "meta hint --on tools/call --in request --type integer --ignore-invalid",
    "meta cost --on tools/call --in result --type number --required",
    "meta origin --on notifications/progress --type string",
    "error busy --code 4001 --field retryInMs:integer",
  ]) {
    await passes(root, "add", ...addition.split(" "));
  }
  const checks = "specification/draft/rate-hints.checks.yaml";
  const steps = [
    { call: "fail-busy", expect: { error: { code: 4001 } } },
    {
      call: "notify-origin",
      meta: { progressToken: "t" },
      notified: { method: "notifications/progress", params: { progressToken: "t" } },
    },
  ];
  const row = JSON.stringify({ id: "causes", level: "must", text: "It MUST.", steps });
  putFiles(root, { [checks]: `${readText(root, checks)}  - ${row}\n` });
  const { having } = await verifyMock(root);
  expect(having("not-testable")).toEqual([]);
  expect(having("passed")).toEqual(
    expect.arrayContaining(["refuse-undeclared-tool-calls", "answer-undeclared-peek", "causes"]),
  );
});

test.each([
  ["test/command/verify-places/schema.json", ID],
  [
    "node_modules/@modelcontextprotocol/ext-apps/dist/src/generated/schema.json",
    "io.modelcontextprotocol/ui",
  ],
])("the mock of %s alone passes verify", async (schema, id) => {
  const files = ["--schema", join(repositoryRoot, schema), "--id", id];
  const { having } = await verifyMock(repositoryRoot, files, "--tool=greet");
  expect(having("not-testable")).toEqual([]);
});
