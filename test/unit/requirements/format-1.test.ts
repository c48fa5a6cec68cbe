import { expect, it } from "vitest";
import { GREEN, inSpec, judge, storedEntries } from "../compare/accepting.js";
import { readLines } from "../schema/support/cases.js";
import { allPairs } from "./cases/pairs.js";

const stored = new Map(
  readLines(new URL("../../stored/format-1-spec-digests.jsonl", import.meta.url)).map(
    ([name, ...entries]) => [name, storedEntries("spec.md", entries)],
  ),
);
const pairs = allPairs.filter(({ name }) => stored.has(name));

// Format 1 passed the rest of these edits as a rewording, which nobody has accepted.
const PARTLY_REWORDED = ["a sentence made a longer list", "a list made a shorter sentence"];

it("what format 1 accepted still covers every error about that text", async () => {
  expect(pairs).toHaveLength(stored.size);
  for (const { name, old, now } of pairs) {
    const verdict = await judge(inSpec(old, now), stored.get(name));
    if (PARTLY_REWORDED.includes(name)) expect(verdict.open).toHaveLength(1);
    else expect.soft(verdict, name).toEqual(GREEN);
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
])("after %s was accepted, a later change at that place fails", async (name, find, replacement) => {
  const { old, now } = pairs.find((pair) => pair.name === name);
  expect(now).toContain(find);
  const later = inSpec(old, now.replace(find, replacement));
  expect((await judge(later, stored.get(name))).open).not.toEqual([]);
});
