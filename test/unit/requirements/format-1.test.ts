import { expect, it } from "vitest";
import { coverWith } from "../../../src/compare/format-1/cover.js";
import { compareSpecs } from "../../../src/compare/requirements/diff.js";
import { SpecFile } from "../../../src/extension/spec.js";
import { readLines } from "../schema/support/cases.js";
import { allPairs } from "./cases/pairs.js";

const stored = new Map(
  readLines(new URL("../../stored/format-1-spec-digests.jsonl", import.meta.url)).map(
    ([name, ...entries]) => [
      name,
      entries.map(([rule, section, change]) => ({ rule, section: section ?? "", change })),
    ],
  ),
);
const pairs = allPairs.filter(({ name }) => stored.has(name));

/** The errors that the entries leave open, and the entries that cover nothing. */
function judge(entries, ...texts) {
  const [old, now] = texts.map((text) => new SpecFile({ name: "spec.md", text }));
  const cover = coverWith(entries, old, now);
  const open: string[] = [];
  const used = new Set();
  compareSpecs([old], [now], {
    schemaIsCompared: true,
    onFinding({ severity, message }, cause) {
      const covering = cover(cause);
      for (const entry of covering) used.add(entry);
      if (severity === "error" && covering.length === 0) open.push(message);
    },
  });
  return { open, stale: entries.filter((entry) => !used.has(entry)) };
}

// Format 1 passed the rest of these edits as a rewording, which nobody has accepted.
const PARTLY_REWORDED = ["a sentence made a longer list", "a list made a shorter sentence"];

it("what format 1 accepted still covers every error about that text", () => {
  expect(pairs).toHaveLength(stored.size);
  for (const { name, old, now } of pairs) {
    const verdict = judge(stored.get(name), old, now);
    if (PARTLY_REWORDED.includes(name)) expect(verdict.open).toHaveLength(1);
    else expect.soft(verdict, name).toEqual({ open: [], stale: [] });
  }
});

it.each([
  ["MUST made MAY", "**MAY** ignore", "**SHOULD** ignore"],
  ["another verb", "encrypt", "compress"],
  ["an item added", "log every request", "log every result"],
  [
    "an item dropped",
    "- **SHOULD** keep",
    "- **SHOULD NOT** overwrite a bookmark that has the same label.\n- **SHOULD** keep",
  ],
  ["a condition negated", "**MAY** keep labels", "**MUST** keep labels"],
  ["a lead-in weakened", "sign it", "seal it"],
  ["an item added under a MUST", "- `b`", "- `b`\n- `c`"],
])("after %s was accepted, a later change at that place fails", (name, find, replacement) => {
  const { old, now } = pairs.find((pair) => pair.name === name);
  expect(now).toContain(find);
  expect(judge(stored.get(name), old, now.replace(find, replacement)).open).not.toEqual([]);
});
