import { describe, expect, it } from "vitest";
import { bag, fields, integer, object, string, times } from "../schema/support/cases.js";
import { accept, GREEN, inSchema, inSpec, judge } from "./accepting.js";

const spec = (...lines) => `# Tags\n\n## Listing\n\nA client MAY ask.\n\n${lines.join("\n")}\n`;

/** An entry as another version of the comparison might have written it. */
const entry = (old, now, at = "#Listing") => ({
  rule: "another-rule",
  place: "spec.md#Elsewhere",
  old: old.length > 0 ? { [at]: old } : {},
  new: now.length > 0 ? { [at]: now } : {},
  reason: "Agreed.",
});

describe("an entry covers its change in a spec", () => {
  const changed = inSpec(
    spec("A server MUST sort tags, and MUST send 5 of them. It MAY cache them."),
    spec("A server MUST sort tags, and MUST send 9 of them. It MAY cache them."),
  );
  const added = inSpec(
    spec(),
    spec("A server MUST sort tags, and MUST count them.", "", "It MUST log."),
  );

  it.each([
    ["cut into clauses", (count) => [`A server … MUST send ${count} of them.`]],
    ["as a sentence", (count) => [`A server MUST sort tags, and MUST send ${count} of them.`]],
    [
      "as a paragraph",
      (count) => [`A server MUST sort tags, and MUST send ${count} of them. It MAY cache them.`],
    ],
  ])("under another rule and place, %s", async (_, passages) => {
    expect(await judge(changed, [entry(passages(5), passages(9))])).toEqual(GREEN);
    expect((await judge(changed, [entry(passages(5), passages(8))])).open).toHaveLength(1);
    expect((await judge(changed, [entry(passages(4), passages(9))])).open).toHaveLength(1);
  });

  it("where several findings were one", async () => {
    expect(accept(added).length).toBeGreaterThan(1);
    const whole = entry([], ["A server MUST sort tags, and MUST count them. It MUST log."]);
    expect(await judge(added, [whole])).toEqual(GREEN);
  });

  it("where one finding was several, and only with all of them", async () => {
    const found = inSpec(spec("A server MUST sort. A server MUST count."), spec());
    const parts = [entry(["A server MUST sort."], []), entry(["A server MUST count."], [])];
    expect(accept(found)).toHaveLength(1);
    expect(await judge(found, parts)).toEqual(GREEN);
    expect((await judge(found, parts.slice(1))).open).toHaveLength(1);
  });
});

it.each([
  ["loses its condition", ["If it is asked, a server MUST log."], ["a server MUST log."]],
  ["loses its exception", ["A server MUST log, unless it is full."], ["A server MUST log."]],
  ["gains a word", ["A server MUST log."], ["A server MUST log twice."]],
  ["gains a conjunction", ["A server MUST log a b."], ["A server MUST log a and b."]],
  ["gets another separator", ["It MUST send `a, b`."], ["It MUST send `a; b`."]],
  ["loses a colon", ["It MUST send `tags: all`."], ["It MUST send `tags all`."]],
  [
    "has its steps in another order",
    ["It MUST:", "", "1. Check.", "2. Read.", "3. Reply."],
    ["It MUST:", "", "1. Check.", "2. Reply.", "3. Read."],
  ],
  ["gets another lead-in", ["Servers:", "", "- MUST log."], ["Clients:", "", "- MUST log."]],
  ["loses its lead-in", ["If asked, servers:", "", "- MUST log."], ["- MUST log."]],
  ["moves to another section", ["It MUST log."], ["## Clients", "", "It MUST log."]],
  [
    "swaps its lead-in with another",
    ["Servers:", "", "- MUST log.", "", "Clients:", "", "- MUST wait."],
    ["Servers:", "", "- MUST wait.", "", "Clients:", "", "- MUST log."],
  ],
  [
    "is repeated without its condition",
    ["If it is asked, It MUST log."],
    ["If it is asked, It MUST log. It MUST log."],
  ],
])("an accepted requirement fails again when it %s", async (_, accepted, later) => {
  const entries = accept(inSpec(spec(), spec(...accepted)));
  expect(await judge(inSpec(spec(), spec(...accepted)), entries)).toEqual(GREEN);
  for (const each of [entries, entries.map((old) => ({ ...old, rule: "another-rule" }))]) {
    expect((await judge(inSpec(spec(), spec(...later)), each)).open).not.toEqual([]);
  }
});

it("an accepted rewording does not cover a removal", async () => {
  const old = spec("A server MUST send 5 tags.");
  const entries = accept(inSpec(old, spec("A server MUST send 9 tags.")));
  expect(await judge(inSpec(old, spec()), entries)).toMatchObject({
    open: [expect.any(String)],
    stale: entries,
  });
});

describe("under two headings with one title", () => {
  const MUST = "A server MUST log it.";
  const errors = (ofList, ofDrop) =>
    spec(
      `## \`tags/list\`\n\n### Errors\n\nIt MAY fail.\n\n${ofList}\n`,
      `## \`tags/drop\`\n\n### Errors\n\nIt MAY wait.\n\n${ofDrop}`,
    );

  it.each([
    ["an addition", "", MUST],
    ["a removal", MUST, ""],
    ["an edit", MUST, "A server MUST NOT log it."],
  ])("%s is accepted for one of them", async (_, before, after) => {
    const from = (...now) => inSpec(errors(before, before), errors(...now));
    const entries = accept(from(after, before));
    expect(await judge(from(after, before), entries)).toEqual(GREEN);
    expect((await judge(from(after, after), entries)).open).toHaveLength(1);
    expect((await judge(from(before, after), entries)).open).toHaveLength(1);
  });
});

it.each([
  ["order", "ABCD", "BACD", "BCAD"],
  ["order", "ABCD", "BCDA", "BACD"],
  ["step", "ABC", "DABC", "ABCD"],
  ["step", "ABC", "ADBC", "DABC"],
])("an accepted %s from %s to %s does not cover %s", async (_, old, accepted, later) => {
  const STEPS = { A: "Check the token.", B: "Read the tags.", C: "Log it.", D: "Send a reply." };
  const list = (keys) => spec("It MUST:", "", ...[...keys].map((key) => `1. ${STEPS[key]}`));
  const entries = accept(inSpec(list(old), list(accepted)));
  expect(await judge(inSpec(list(old), list(accepted)), entries)).toEqual(GREEN);
  expect((await judge(inSpec(list(old), list(later)), entries)).open).toHaveLength(1);
});

describe("in a schema", () => {
  const settings = (properties, more) => bag({ Settings: object(properties, more) });
  const old = settings({ size: integer(), name: string() });

  it("an entry covers its change under another rule, and in one entry with another", async () => {
    const found = inSchema(old, settings({ size: integer({ maximum: 5 }), name: integer() }));
    const [first, second] = accept(found);
    const merged = {
      ...first,
      rule: "another-rule",
      old: { ...first.old, ...second.old },
      new: { ...first.new, ...second.new },
    };
    expect(await judge(found, [merged])).toEqual(GREEN);
    const later = inSchema(old, settings({ size: integer({ maximum: 4 }), name: integer() }));
    expect((await judge(later, [merged])).open).not.toEqual([]);
  });

  it("an entry covers only one of two findings about the same text", async () => {
    const sized = (more) => settings({ size: integer(more) });
    const found = inSchema(sized({ default: 1 }), sized({ default: 2, maximum: 5 }));
    const [first, second] = accept(found);
    expect([second.old, second.new]).toEqual([first.old, first.new]);
    expect((await judge(found, [first])).open).toHaveLength(1);
  });

  it("an accepted renaming does not cover a removal", async () => {
    const entries = accept(inSchema(old, settings({ size: integer(), title: string() })));
    expect(entries).toMatchObject([{ rule: "field-renamed" }]);
    expect((await judge(inSchema(old, settings({ size: integer() })), entries)).open).toHaveLength(
      1,
    );
  });

  it("a large definition is stored by its start and a digest, and still counts in full", async () => {
    const large = (last) =>
      settings(
        {
          size: integer(),
          name: string(),
          all: object({ ...fields(2000, (at) => [`f${at}`, string()]), last }),
        },
        { required: ["all"] },
      );
    const entries = accept(inSchema(old, large(string())));
    expect(JSON.stringify(entries).length).toBeLessThan(1000);
    expect(await judge(inSchema(old, large(string())), entries)).toEqual(GREEN);
    expect((await judge(inSchema(old, large(integer())), entries)).open).toHaveLength(1);
  });
});

it("many sections are stored up to a limit, and still count in full", async () => {
  const chapter = (last) =>
    spec(
      "## Chapter",
      ...times(300, (at) => `\n### Part ${at}\n\nA server MUST send the part numbered ${at}.`),
      last,
    );
  const entries = accept(inSpec(chapter("It MUST end."), spec()));
  expect(entries).toMatchObject([
    { old: { "#Part 0": expect.any(String), more: expect.any(Object) } },
  ]);
  expect(JSON.stringify(entries).length).toBeLessThan(12_000);
  expect(await judge(inSpec(chapter("It MUST end."), spec()), entries)).toEqual(GREEN);
  expect((await judge(inSpec(chapter("It MUST stop."), spec()), entries)).open).toHaveLength(1);
});
