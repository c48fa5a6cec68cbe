import { expect, test } from "vitest";
import { check } from "../../../src/commands/check/index.js";
import { diffSchemas } from "../../../src/index.js";
import { rewordEverything, withoutWords } from "../../support/reword.js";
import { tempFolder } from "../../support/run.js";
import { readCases } from "../../unit/schema/support/cases.js";
import { changeDefault, editJson, passes, releasedProject, SCHEMA } from "../project/support.js";
import { draft } from "./project.js";

test("rewording every message changes no verdict on a schema", () => {
  const pairs = readCases("schema-policy");
  const compare = () => pairs.map((pair) => diffSchemas(pair.old, pair.new));
  const usual = compare();
  expect(usual.flatMap(({ findings }) => findings)).not.toEqual([]);
  rewordEverything();
  expect(withoutWords(compare())).toBe(withoutWords(usual));
});

test("a fault that the old schema has too is only noted, in any words", () => {
  const schemaWith = (...names) => ({
    properties: Object.fromEntries(names.map((name) => [name, { $id: `#${name}` }])),
  });
  rewordEverything();
  const notesOn = (old) =>
    diffSchemas(old, schemaWith("a", "b")).findings.filter(({ rule }) => rule === "schema-fault");
  expect(notesOn(schemaWith("a"))).toMatchObject([{ severity: "info" }]);
  expect(notesOn(schemaWith())).toMatchObject([{ severity: "warning" }]);
});

test("the move of the revision is no change, in any words", async () => {
  const cwd = await releasedProject();
  await changeDefault(cwd);
  await passes(cwd, "bump", "--revision");
  const usual = (await check({ cwd })).report;
  expect(usual.findings.filter(({ pointer }) => pointer)).toMatchObject([
    { rule: "default-changed", pointer: expect.stringContaining("warnBelow") },
  ]);
  rewordEverything();
  const { report } = await check({ cwd });
  expect(report.findings[0].message).toMatch(/^Reworded/);
  expect(withoutWords(report)).toBe(withoutWords(usual));
});

test("the loss of a field is a change, though its message names `revision`", async () => {
  const cwd = tempFolder(draft());
  const name = (field) => {
    editJson(cwd, SCHEMA, ({ $defs }) => {
      $defs.ClientSettings.properties = { [field]: { type: "string", const: "2" } };
      $defs.ListResult = { type: "object" };
    });
  };
  name("version");
  await passes(cwd, "generate");
  await passes(cwd, "release", "--date", "2026-03-01");
  name("revision");
  const { report } = await check({ cwd });
  expect(report.findings).toContainEqual(
    expect.objectContaining({ rule: "field-renamed", severity: "info" }),
  );
});
