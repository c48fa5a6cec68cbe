import { expect, it } from "vitest";
import { diffSpecs } from "../../../src/compare/requirements/diff.js";

const errorsBetween = (old, now) =>
  diffSpecs(old, now).findings.flatMap(({ severity, message }) =>
    severity === "error" ? message : [],
  );
const withHeader = (line) => `# Tags\n\n- ${line}\n\n## Rules\n\nA server MUST answer.\n`;
const BOTH = "2026-07-28, 2025-11-25";

it.each([
  ["Protocol revisions", "2026-07-28; no longer 2025-11-25"],
  ["Protocol revisions", "2026-07-28 (2025-11-25 is not supported)"],
  ["Supported revisions", "2026-07-28"],
])("a protocol revision is dropped by %s: %s", (label, value) => {
  expect(errorsBetween(withHeader(`${label}: ${BOTH}`), withHeader(`${label}: ${value}`))).toEqual([
    expect.stringContaining("2025-11-25"),
  ]);
});

it.each([
  [`Protocol revisions: ${BOTH}`, `Protocol revisions: ${BOTH}, but not 2025-06-18`],
  ["Revision: 2025-11-25", "Revision: draft"],
])("no protocol revision is dropped from %s to %s", (old, now) => {
  expect(errorsBetween(withHeader(old), withHeader(now))).toEqual([]);
});

it("compares a required tsx block as text, since it is not read as a schema", () => {
  const spec = (member) =>
    `# Tags\n\n## Rules\n\nA server MUST send this:\n\n~~~tsx\ninterface A { ${member} }\n~~~\n`;
  expect(errorsBetween(spec("a: string"), spec("b: number"))).toHaveLength(1);
});
