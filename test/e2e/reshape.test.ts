import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { editFile, editJson, SCHEMA, SPEC } from "../command/project/support.js";
import { readText } from "../support/created.js";
import { createFromTarball, mustRunScript } from "../support/packed.js";

/** As the project's README says. What is left has one required setting, and nothing else. */
function removeBudget(root) {
  const edit = (path, ...pairs) => {
    for (const [find, replacement] of pairs) editFile(root, path, find, replacement);
  };
  for (const path of ["src/call-budget.ts", "test/budget.test.ts"]) rmSync(join(root, path));
  editJson(root, SCHEMA, (schema) => {
    const tone = { description: "How to write.", enum: ["plain", "formal"] };
    schema.$defs = {
      ClientSettings: { type: "object", properties: { tone }, required: ["tone"] },
      ServerSettings: { type: "object", properties: {} },
    };
  });
  edit(
    SPEC,
    [/### Tool Results.*?(?=## Errors)/s, ""],
    [/"warnBelow": 10/g, '"tone": "plain"'],
    [/\{\s*"limit": 100,\s*"windowMs": 60000\s*\}/g, "{}"],
  );
  edit(
    "src/server.ts",
    [/^.*CallBudget.*\n/gm, ""],
    [/\{ limit: .*\}/, "{}"],
    [/methods: \{.*(?=\n {2}\}\);)/s, "methods: {},\n    onToolResult() {},"],
  );
  edit(
    "src/client.ts",
    [/^.*(onLow|status).*\n/gm, ""],
    ["settings ?? {}", 'settings ?? { tone: "plain" }'],
  );
  edit("examples/demo.ts", [/^.*(warnBelow|remaining).*\n/gm, ""]);
  edit(
    "test/support/settings.ts",
    ["{ warnBelow: 10 }", '{ tone: "formal" }'],
    ['warnBelow: "soon"', 'tone: "loud"'],
    [/\{ limit: .*\}/, "{}"],
    [/\[\{ \.\.\.serverSettings.*\]/, "[]"],
  );
}

test("the runtime and its tests serve an extension that has nothing of the starter", async () => {
  const root = await createFromTarball();
  removeBudget(root);
  for (const script of ["generate", "build", "lint"]) await mustRunScript(root, script);
  expect(readText(root, "src/generated/types.ts")).toContain("type ToolResultMeta = never;");

  await mustRunScript(root, "add", "method", "render");
  await mustRunScript(root, "add", "notification", "styled");
  for (const script of ["build", "lint", "demo"]) await mustRunScript(root, script);
  await mustRunScript(root, "test", "--no-isolate");
});
