import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { Extension } from "../../../src/extension/extension.js";
import { loadSchema } from "../../../src/schema/load/load.js";
import { createValidator } from "../../../src/schema/validate.js";
import { readChecksFile } from "../../../src/verify/file/read.js";
import { GENERIC_CHECKS } from "../../../src/verify/generic-checks.js";
import { officialFilesOf } from "../../../src/verify/report/official.js";

const text = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
const page = text("docs/verify.md");
const example = /```yaml\n(.*?)```/s.exec(page)[1];
const read = (yaml) => readChecksFile({ name: "a.yaml", text: yaml });
const withRow = (members) =>
  `formatVersion: 1\nextension: com.example/a\nprotocols: [2026-07-28]\nrequirements:\n  - id: a\n    level: must\n    text: It MUST.\n    ${members}\n`;

it("reads the documented example, whatever its line ends", () => {
  for (const yaml of [example, example.replaceAll("\n", "\r\n")]) {
    expect(read(yaml).rows.map(({ id, sides, position }) => [id, sides, position.line])).toEqual([
      ["no-carry-over", ["server"], 10],
      ["status-is-free", ["server"], 17],
      ["opt-in", ["client", "server"], 27],
    ]);
  }
});

it("reads each example of steps", () => {
  const blocks = [...text("docs/steps.md").matchAll(/```yaml\n(.*?)```/gs)];
  expect(blocks.length).toBeGreaterThan(5);
  const header = parse(withRow("line: 1"));
  for (const { steps, ...members } of blocks.map(([, yaml]) => parse(yaml))) {
    const requirements = [{ ...header.requirements[0], steps }];
    expect(() => read(JSON.stringify({ ...header, requirements, ...members }))).not.toThrow();
  }
});

it("has a JSON Schema that takes the example and refuses a typo", () => {
  const { root } = loadSchema({ name: "checks", text: text("dist/checks.schema.json") });
  const { value } = read(example).yaml;
  expect(createValidator()(root, value)).toEqual([]);
  value.requirements[0].generic = "no-carryover";
  expect(createValidator()(root, value)).not.toEqual([]);
});

it("documents every generic check", () => {
  expect(Object.keys(GENERIC_CHECKS).filter((name) => !page.includes(`| \`${name}\``))).toEqual([]);
});

it.each([
  ["stesp: []", "8:5: `stesp`: Unknown member."],
  ["generic: advertise", '8:5: `generic`: "advertise" is not a generic check.'],
  ["generic: [advertises, x]", '8:5: `generic`: "x" is not a generic check.'],
  ["generic: advertises\n    excluded: No.", "9:5: A row has checks or is excluded, not both."],
  ["generic: advertises\n    side: client", "9:5: `advertises` tests a server."],
  [
    "steps: [{ send: a, expect: { result: {} } }]\n    side: client",
    "9:5: `steps` tests a server.",
  ],
  ["clientSteps: [{ finishes: true }]\n    side: server", "9:5: `clientSteps` tests a client."],
  ["line: 1\n  - { id: a, level: must, text: x }", "9:7: The id `a` appears twice."],
  ["line: 1\n  - { id: b, text: x }", "9:5: `level`: Missing member."],
  ["setup: a\n    generic: advertises", "8:5: `setup` goes with `steps`."],
  ["setup: a\n    steps: [{ send: a, expect: { result: {} } }]", "8:5: `setups` has no `a`."],
  ["text: Again.", "8:5: Map keys must be unique."],
])("says where %j is wrong", (members, message) => {
  expect(() => read(withRow(members))).toThrow(`a.yaml:${message}`);
});

it("counts steps for a client as a check in the official suite's table", () => {
  const checks = read(withRow("clientSteps: [{ finishes: true }]"));
  const extension = new Extension({}, { identifier: "a/b" });
  const [, table] = officialFilesOf({ requirements: [] }, { checks, extension }, new Date());
  expect(table.content).toContain("check: sep-0000-a");
});

it("refuses a newer format, and a value that contains itself", () => {
  expect(() => read("formatVersion: 2")).toThrow("newer create-mcp-extension");
  expect(() => read("a: &a [*a]")).toThrow("is not plain data");
});
