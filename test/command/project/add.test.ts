import { renameSync } from "node:fs";
import { join } from "node:path";
import { check as isPretty } from "prettier";
import { beforeAll, describe, expect, it } from "vitest";
import { readAddition } from "../../../src/commands/add/kinds/index.js";
import { Extension } from "../../../src/extension/extension.js";
import { listFeatures } from "../../../src/extension/features.js";
import { readSchema } from "../../../src/extension/schema.js";
import { createProject, readJson, readText } from "../../support/created.js";
import {
  CHECKS,
  changedSince,
  changesNothing,
  editFile,
  editJson,
  filesWithBareLf,
  ID,
  passes,
  releasedProject,
  SCHEMA,
  SEP,
  SPEC,
  snapshot,
  TYPES,
  toCrlf,
} from "./support.js";

async function addOneOfEach(root, ...flags) {
  await passes(
    root,
    "add",
    "setting",
    "region",
    "--side",
    "server",
    "--type",
    "string[]",
    ...flags,
  );
  await passes(root, "add", "method", "reset", ...flags);
  await passes(root, "add", "notification", "refilled", ...flags);
}

describe("names", () => {
  const schema = { name: "schema.json", text: '{ "$defs": { "ClientSettings": {} } }' };
  const extension = new Extension({ schema }, { identifier: ID });

  it.each([
    ["setting", "Max Retries", { name: "maxRetries" }],
    ["setting", "max_retries", { name: "maxRetries" }],
    ["setting", "baseURL", { name: "baseURL" }],
    ["setting", " région ", { name: "region" }],
    [
      "method",
      "Reset All",
      {
        name: "resetAll",
        definition: { name: "ResetAllRequest" },
        carrier: { method: `${ID}/resetAll` },
      },
    ],
    ["method", "reset-all", { name: "resetAll", carrier: { method: `${ID}/reset-all` } }],
    [
      "method",
      `${ID}/quota/reset`,
      { name: "quotaReset", carrier: { method: `${ID}/quota/reset` } },
    ],
    [
      "notification",
      `notifications/${ID}/list_changed`,
      { name: "listChanged", carrier: { method: `notifications/${ID}/list_changed` } },
    ],
  ])("reads the %s %j", (kind, name, expected) => {
    const text = readAddition({ kind, name }, extension).extendSchema(schema.text);
    expect(listFeatures(readSchema({ ...schema, text }))).toMatchObject([expected]);
  });

  it.each([
    [{ kind: "setting", name: "request state" }, "the SDK strips it"],
    [{ kind: "setting", name: "constructor" }, "every JavaScript object"],
    [{ kind: "method", name: "setup" }, "the client extension has a member"],
    [{ kind: "method", name: "then" }, "promise"],
    [{ kind: "method", name: "org.other/thing/reset" }, "another prefix"],
    [{ kind: "method", name: "2fa" }, "start with a letter"],
    [{ kind: "method", name: "" }, "cannot be the name"],
    [{ kind: "notification", name: 'a"b' }, "cannot be the name"],
    [{ kind: "setting", name: "a", type: "date" }, "--type date is unknown"],
    [{ kind: "error", name: "a", side: "server" }, "--side applies only to a setting"],
  ])("refuses %j", (request, reason) => {
    expect(() => readAddition(request, extension)).toThrow(reason);
  });
});

describe("after one of each", () => {
  const description = "Ends */ here | <b> {x} `code` \\ 日本語";
  let root: string;
  let before: Record<string, string>;
  beforeAll(async () => {
    root = await releasedProject();
    editFile(root, "src/server.ts", "methods: {", "methods: {   // the author's   comment");
    before = snapshot(root);
    await addOneOfEach(root, "--description", description);
  });

  it("schema, spec, SEP, types, handlers and tests have grown together", async () => {
    expect(changedSince(before, root)).toEqual([
      "README.md",
      "examples/tools/notify-refilled.ts",
      SCHEMA,
      SEP,
      CHECKS,
      SPEC,
      "src/client.ts",
      "src/generated/examples.ts",
      "src/generated/state.json",
      TYPES,
      "src/server.ts",
      "test/refilled-notification.test.ts",
      "test/region-server-setting.test.ts",
      "test/reset-method.test.ts",
    ]);
    const { ServerSettings } = readJson(root, SCHEMA).$defs;
    expect(ServerSettings.properties.region).toEqual({
      description,
      type: "array",
      items: { type: "string" },
    });
    expect(ServerSettings.required).not.toContain("region");
    await changesNothing(root, 0, "generate", "--check");
  });

  it("lint finds nothing new, and check passes against a release from before", async () => {
    const findingsOf = async (command) =>
      JSON.parse(await passes(root, command, "--format", "json")).findings;
    expect((await findingsOf("lint")).filter(({ file }) => file !== SEP)).toEqual([]);
    expect((await findingsOf("check")).filter(({ severity }) => severity !== "info")).toEqual([]);
  });

  it("not one character of the author's files is gone", () => {
    for (const path of [SCHEMA, "src/server.ts", "src/client.ts"]) {
      const after = snapshot(root)[path];
      let position = 0;
      const lost = [...before[path]].filter((character) => {
        position = after.indexOf(character, position) + 1;
        return position === 0;
      });
      expect(lost, path).toEqual([]);
    }
  });

  it("the documents are clean under Prettier", async () => {
    for (const filepath of [SPEC, SEP, SCHEMA]) {
      expect(await isPretty(readText(root, filepath), { filepath }), filepath).toBe(true);
    }
  });

  it.each([
    [["setting", "Region", "--side", "server"], "already has the setting `region`"],
    [["setting", "warn_below"], "already has the setting `warnBelow`"],
    [["method", "Reset"], `already defines the method ${ID}/reset`],
    [["notification", "low"], "LowNotification already defines"],
  ])("add %j is refused", async (args, reason) => {
    expect(await changesNothing(root, 2, "add", ...args)).toContain(reason);
  });

  it("--dry-run lists the files", async () => {
    const output = await changesNothing(root, 0, "add", "method", "pause", "--dry-run");
    expect(output).toContain("create  test/pause-method.test.ts");
  });
});

describe("in a project that the author has reshaped", () => {
  it("keeps CRLF line endings", async () => {
    const root = await createProject();
    toCrlf(root);
    await addOneOfEach(root);
    expect(filesWithBareLf(root)).toEqual([]);
  });

  it("changes nothing where a handler is beyond recognition, and prints what to add", async () => {
    const root = await createProject();
    editFile(root, "src/server.ts", /methods: \{.*?\n {4}\},/s, "methods: buildMethods(budget),");
    const output = await changesNothing(root, 2, "add", "method", "reset");
    expect(output).toContain("Cannot edit src/server.ts");
    expect(output).toContain('"ResetRequest": {');
    expect(output).toContain("reset: (_params, _call) => EXAMPLES.methods.reset.result,");
    expect(output).toContain('link.requester("reset")');
  });

  it("marks a setting where one handler declares it and the other receives it", async () => {
    const root = await releasedProject();
    await passes(
      root,
      "add",
      "setting",
      "3d view",
      "--description",
      "If this setting is sent, it MUST be off",
    );
    await passes(
      root,
      "add",
      "setting",
      "region",
      "--side",
      "server",
      "--description",
      "If this setting is sent, it MUST be on",
    );
    expect(readText(root, "src/server.ts")).toMatch(
      /TODO.*`region`.*\n +settings,[\s\S]*TODO.*`call.clientSettings\["3dView"]`.*\n +\}\);/,
    );
    expect(readText(root, "src/client.ts")).toMatch(
      /TODO.*`3dView`.*\n +settings:[\s\S]*TODO.*`negotiation\(\).settings.region`/,
    );
    await passes(root, "check");

    editFile(root, "src/client.ts", "defineClientExtension({", "build({");
    const output = await changesNothing(root, 2, "add", "setting", "tone");
    expect(output).toMatch(/add to the properties of ClientSettings:\n +"tone": \{/);
  });

  it("sends a server's notification only from a tool that the checks name", async () => {
    const root = await createProject();
    await passes(root, "add", "notification", "done");
    expect(readText(root, "src/server.ts")).not.toMatch(/^ *await call.notify\("done"/m);
    expect(readText(root, "examples/tools/notify-done.ts")).toContain(
      '.notify("done", EXAMPLES.notifications.done)',
    );
    expect(readText(root, "specification/draft/rate-hints.checks.yaml")).toContain(
      "  notifications/com.example/rate-hints/done:\n    name: notify-done\n",
    );
  });

  it("finds a handler that has moved, and leaves out a test that could not compile", async () => {
    const root = await createProject();
    renameSync(join(root, "src/server.ts"), join(root, "src/host.ts"));
    const before = snapshot(root);
    expect(await passes(root, "add", "method", "reset")).toContain("No test was added");
    expect(changedSince(before, root)).toEqual([
      "README.md",
      SCHEMA,
      SEP,
      CHECKS,
      SPEC,
      "src/client.ts",
      "src/generated/examples.ts",
      "src/generated/state.json",
      TYPES,
      "src/host.ts",
    ]);
  });

  it("puts a message beside the others under any headings", async () => {
    const root = await createProject();
    editFile(root, SPEC, "## Messages", "## On the wire");
    await passes(root, "add", "method", "reset");
    expect(readText(root, SPEC)).toMatch(/\/low`\n.*\n### `[^`]*\/reset`\n.*\n## Errors/s);
  });

  it("refuses a setting for a closed object, which would break its peers", async () => {
    const root = await createProject();
    editJson(root, SCHEMA, ({ $defs }) => {
      $defs.ClientSettings.additionalProperties = false;
    });
    expect(await changesNothing(root, 2, "add", "setting", "region")).toContain("is closed");
  });
});
