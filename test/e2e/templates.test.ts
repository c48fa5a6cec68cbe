import { join } from "node:path";
import { expect, test } from "vitest";
import { editFile, editJson, passes, SCHEMA } from "../command/project/support.js";
import { listFiles, readText } from "../support/created.js";
import {
  borrowInstall,
  createFromTarball,
  expectGreen,
  expectGreenAndClean,
  expectVerified,
  mustRunScript,
  QUICK,
} from "../support/packed.js";
import { cli, mustRun, putFiles, tempFolder } from "../support/run.js";

// basic, app and auth each have a file of their own.
test("the blank template is green untouched", async () => {
  await expectGreenAndClean(await createFromTarball("blank"), ...QUICK);
});

test("the tasks template is green untouched, and its demo asks for input", async () => {
  const { stdout } = await expectGreenAndClean(await createFromTarball("tasks"), ...QUICK);
  expect(stdout).toMatch(/Question: Go on counting after 1\?.*tasks\/update.*Stopped at 1\./s);
});

test("an edited project is green after release, add, every add-on and bump", async () => {
  const root = await createFromTarball("blank");
  await passes(
    root,
    "add",
    ..."setting tone --required --type enum=plain,formal,casual".split(" "),
  );
  expect(readText(root, "src/generated/types.ts")).toContain("type ToolResultMeta = never;");
  // After the release, a required one would be a break.
  for (const addition of [
    "member cost --on Tool,ResourceTemplate --type number --example 2.5 --required",
    "meta source --on ContentBlock --type string --required",
    "member budget --on tools/call --in request --type integer --required",
    "meta tenant --on tools/list --in request --type string --required",
    "member spent --on tools/call --in result --type number --required",
  ]) {
    await passes(root, "add", ...addition.split(" "));
  }
  await passes(root, "release", "--date", "2026-01-01");

  for (const addition of [
    "tasks",
    "setting region",
    "method reset",
    "app",
    "notification sent",
    "meta shelf --on Resource,ResourceContents,Prompt --type string --example attic --undeclared",
  ]) {
    await passes(root, "add", ...addition.split(" "));
  }
  await mustRunScript(root, "check");

  editJson(root, SCHEMA, ({ $defs }) => $defs.ClientSettings.properties.tone.enum.pop());
  await passes(root, "add", "auth");
  await expect(mustRunScript(root, "check")).rejects.toThrow(/values-narrowed|enum/);

  await passes(root, "bump");
  expect(readText(root, "src/generated/types.ts")).toContain('"com.example/rate-hints-v2"');
  const { stdout } = await expectGreen(root, ...QUICK);
  expect(stdout).toMatch(/"name":"with-budget-in-request".*"budget":\d.*cost: 2\.5.*shelf: attic/s);
  await expectVerified(root);
});

test("tests and checks hold for computed settings, a conditional entry and new required fields", async () => {
  const root = await createFromTarball("blank");
  for (const addition of [
    "setting quota --side server --type integer",
    "setting place --required --field city:string",
    "method reset --field all:boolean --field result.count:integer",
    "notification sent --field uri:string",
    "meta cost --on tools/call --in result --field amount:number",
  ]) {
    await passes(root, "add", ...addition.split(" "));
  }
  const server = "src/server.ts";
  editFile(root, server, "addons: options,", "$&\n    settingsFor: () => ({ quota: 41 }),");
  editFile(root, server, "EXAMPLES.resultMeta.cost", "(_result.isError ? $& : undefined)");
  await passes(root, "add", ..."field why --to reset --type string --required".split(" "));
  editJson(root, SCHEMA, ({ $defs }) => {
    const { ClientSettings, ResetResult, SentNotification, CostResultMeta } = $defs;
    for (const object of [
      ClientSettings.properties.place,
      ResetResult,
      SentNotification.properties.params,
      CostResultMeta,
    ]) {
      object.properties.extra = { description: "More.", type: "string" };
      object.required = ["extra"];
    }
  });
  await passes(root, "generate");
  await mustRunScript(root, "build");
  expect(listFiles(join(root, "dist")).filter((path) => path.includes("harness"))).toEqual([]);
  // The project's own build checks only what its tests import of the harness.
  putFiles(root, { "whole.json": '{ "extends": "./tsconfig.json", "exclude": [] }' });
  await mustRun(join(root, "node_modules/.bin/tsc"), ["-p", "whole.json"], { cwd: root });
  await mustRunScript(root, "test", ...QUICK);
  await mustRunScript(root, "verify", "--protocol", "2026-07-28");

  editFile(root, server, "{ quota: 41 }", "{ quota: 0.5 }");
  await expect(mustRunScript(root, "test", ...QUICK, "quota")).rejects.toThrow(/FAIL.*quota/);
}, 900_000);

test("the worked example's tests and steps hold when its method requires a param", async () => {
  const root = await createFromTarball("basic");
  await passes(root, "add", ..."field why --to status --type string --required".split(" "));
  await mustRunScript(root, "build");
  await mustRunScript(root, "test", ...QUICK, "budget");
  await mustRunScript(root, "verify", "--protocol", "2026-07-28");
});

test("each pair of add-ons compiles, under a name that is no identifier in code", async () => {
  const cwd = tempFolder();
  await borrowInstall(cwd);
  const projects = {
    "3d-view": ["blank", "app", "tasks"],
    class: ["basic", "tasks", "auth"],
    "toolbox.v1": ["basic", "auth", "app"],
  };
  for (const [name, [template, ...addons]] of Object.entries(projects)) {
    const answers = ["--vendor=com.example", `--name=${name}`, `--template=${template}`];
    await cli(["create", ...answers, "--mandatory", "--no-install", "--no-git"], { cwd });
    for (const addon of addons) await passes(join(cwd, name), "add", addon);
  }
  const config = { extends: "./class/tsconfig.json", include: Object.keys(projects), exclude: [] };
  putFiles(cwd, { "tsconfig.json": JSON.stringify(config) });
  await mustRun(join(cwd, "node_modules/.bin/tsc"), [], { cwd });
});
