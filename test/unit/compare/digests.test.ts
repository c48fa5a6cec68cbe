import { describe, expect, it } from "vitest";
import { diffSpecs } from "../../../src/compare/requirements/diff.js";
import { diffSchemas } from "../../../src/compare/schemas.js";
import { allPairs } from "../requirements/cases/pairs.js";
import {
  bag,
  integer,
  object,
  readCases,
  readLines,
  ref,
  string,
  tagged,
  verdictsOf,
} from "../schema/support/cases.js";
import { GREEN, inSchema, inSpec, judge, storedEntries } from "./accepting.js";

const digestsOf = (report) => verdictsOf(report).map(({ rule, change }) => `${rule} ${change}`);

describe("a schema finding's digest", () => {
  const old = bag({ T: object({ size: integer() }) });
  const withRegion = (region, more = {}, $defs = {}) =>
    bag({ T: object({ size: integer(), region, ...more }, { required: ["region"] }), ...$defs });
  const digest = (now, before = old) => digestsOf(diffSchemas(before, now));

  it("is the same after edits of prose, key order and other fields", () => {
    const plain = withRegion(string({ enum: ["a", "b"] }));
    const edited = withRegion(
      { description: "Where.", enum: ["b", "a"], type: "string" },
      { extra: string() },
    );
    expect(digest(plain)).toHaveLength(1);
    expect(digest(edited)).toEqual(digest(plain));
  });

  it("changes with the field, also where that is in a new helper", () => {
    expect(digest(withRegion(string()))).not.toEqual(digest(withRegion(integer())));
    const through = (Region) => digest(withRegion(ref("Region"), {}, { Region }));
    expect(through(string())).not.toEqual(through(integer()));
  });

  it("changes with a property that is named like an annotation", () => {
    const nested = (description) => digest(withRegion(object({ description })));
    expect(nested(string())).not.toEqual(nested(integer()));
  });

  it("tells apart two variants that left one union", () => {
    const union = (...kinds) => bag({ T: { oneOf: kinds.map((kind) => tagged(kind)) } });
    const [first] = digest(union("b", "c", "d"), union("a", "b", "c", "d"));
    const both = digest(union("c", "d"), union("a", "b", "c", "d"));
    expect(new Set(both).size).toBe(2);
    expect(both).toContain(first);
  });
});

it("a spec finding's digest depends on the words, and not on markup or position", () => {
  const digest = (now) => digestsOf(diffSpecs("A server MUST keep it for 3 days.", now));
  const plain = digest("A server MUST keep it for 5 days.");
  expect(digest("<!-- Title -->\n\nA server **MUST**\nkeep it for 5 days.")).toEqual(plain);
  expect(digest("A server MUST keep it for 6 days.")).not.toEqual(plain);
});

it("knows every schema finding by the digest that format 1 stored for it", async () => {
  const stored = readLines(new URL("../../stored/format-1-schema-digests.jsonl", import.meta.url));
  const cases = new Map(
    ["schema-policy", "blind-policy"].flatMap((set) =>
      readCases(set).map((each) => [`${set} ${each.id}`, each]),
    ),
  );
  for (const { set, id, accepted } of stored) {
    const { old, new: now } = cases.get(`${set} ${id}`);
    const entries = storedEntries("schema.json", accepted);
    expect(await judge(inSchema(old, now), entries), id).toEqual(GREEN);
  }
});

describe("the digests that format 2 stored", () => {
  const stored = readLines(new URL("../../stored/format-2-digests.jsonl", import.meta.url));

  it("cover every error in the cases of specs", async () => {
    const pairs = new Map(allPairs.map((pair) => [pair.name, pair]));
    for (const [, name, ...rows] of stored.filter(([set]) => set === "spec")) {
      const { old, now } = pairs.get(name);
      expect
        .soft(await judge(inSpec(old, now), storedEntries("spec.md", rows)), name)
        .toEqual(GREEN);
    }
  });

  it.each(["schema-policy", "blind-policy", "schema-pairs", "blind-pairs"])(
    "cover every error in %s",
    async (name) => {
      const cases = new Map(readCases(name).map((each) => [each.id, each]));
      const own = stored.filter(([set]) => set === name);
      expect(own).not.toEqual([]);
      for (const [, id, ...rows] of own) {
        const { old, new: now } = cases.get(id);
        const entries = storedEntries("schema.json", rows);
        expect.soft(await judge(inSchema(old, now), entries), id).toEqual(GREEN);
      }
    },
  );
});

it.each([
  [
    "text under a title that it took for discussion",
    ["Moves", "c57bf9b1dbab49b9"],
    "A server MUST move tags.\n\n### Data migration\n\nThe `since` field is a date.",
    "",
  ],
  [
    "a name that is left under such a title",
    ["Moves", "f2316ccb99c3144a"],
    "A server MUST answer `tags/move`.",
    "## Alternatives that we weighed\n\nWe kept `tags/move`.\n",
  ],
  [
    "a sentence that another side's section repeats",
    ["Client", "bba1102248e9ce8d"],
    "A client MUST wait. Tags are short.",
    "## Server\n\nTags are short.\n",
  ],
  [
    "two repeated sentences, of which it took one for a copy",
    ["Client", "cd5346b22ed3271a"],
    "A client MUST wait. Tags are short.\n\n### `tags/move`\n\nIt takes no params.",
    "## `tags/list`\n\nIt takes no params.\n\n## Server\n\nTags are short.\n",
  ],
])("format 2 knew a removed section with %s", async (_name, [title, digest], removed, rest) => {
  const start = "# Tags\n\n## Rules\n\nA server MUST answer.\n\n";
  const entries = storedEntries("spec.md", [["requirement-removed", title, digest]]);
  const without = (text) => inSpec(`${start}## ${title}\n\n${text}\n\n${rest}`, start + rest);
  expect(await judge(without(removed), entries)).toEqual(GREEN);
  expect((await judge(without(`A peer MUST ask. ${removed}`), entries)).open).toHaveLength(1);
});

it("format 2 knew a description by its own sentences, which also ended after an abbreviation", async () => {
  const timeout = (count) =>
    bag({ T: integer({ description: `The timeout, in sec. Defaults to ${count}.` }) });
  const entries = storedEntries("schema.json", [
    ["description-changed", "/$defs/T", "18f41234aa598403"],
  ]);
  expect(await judge(inSchema(timeout(5), timeout(10)), entries)).toEqual(GREEN);
  expect((await judge(inSchema(timeout(5), timeout(20)), entries)).open).toHaveLength(1);
});
