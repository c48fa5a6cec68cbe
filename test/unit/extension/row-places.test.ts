import { describe, expect, it } from "vitest";
import { idsFor } from "../../../src/emit/documents/checks/ids.js";
import { Extension } from "../../../src/extension/extension.js";
import { tracedRequirements } from "../../../src/extension/requirements/pairing.js";
import { isRequirement, RowPlaces } from "../../../src/extension/row-places.js";

const extensionOf = (text) =>
  new Extension({ spec: [{ name: "tags.md", text }] }, { identifier: "com.example/tags" });

const OPAQUE = "A `cursor` is opaque to the client that gets it.";
const SPEC = `# Tags

A server MUST sort tags.

${OPAQUE} It expires after
one hour, see [limits](#limits).

A client MAY send a \`limit\`.

| Field | Type | Description |
| --- | --- | --- |
| \`label\` | string | What the user sees in the list of tags. Never empty. |
| \`color\` | string | What the user sees in the list of tags. Never empty. |

A server MUST answer:

- \`tags/list\`

## Rationale

**Cost:** Tags are cheap.
`;
const LABEL = "`label` | string | What the user sees in the list of tags. Never empty.";

function follow(row, spec = SPEC, others = []) {
  const places = new RowPlaces([row, ...others], extensionOf(spec));
  places.findReworded();
  const quoted = places.get(row);
  return quoted && { line: quoted.line, text: places.textOf(row), own: !isRequirement(quoted) };
}

describe("a row may quote", () => {
  it.each([
    ["a sentence without a keyword", OPAQUE, 5],
    ["it without markup or a stop", "A cursor is opaque to the client that gets it", 5],
    ["Markdown as it is written", "It expires after\none hour, see [limits](#limits).", 5],
    ["two sentences", `${OPAQUE} It expires after one hour, see limits.`, 5],
    ["a MAY", "A client **MAY** send a `limit`.", 8],
    ["a table row", LABEL, 12],
    ["a table row with its outer bars", `| ${LABEL} |`, 12],
    ["a list with its lead-in", "A server MUST answer: tags/list", 15],
    ["an informative sentence, without its label", "Tags are cheap.", 21],
    ["the same with its label", "**Cost:** Tags are cheap.", 21],
  ])("%s, and keeps its text", (_, text, line) => {
    expect(follow({ text })).toEqual({ line, text, own: true });
  });

  it("a MUST without markup, and is then that requirement's row", () => {
    const spec = "When it lists:\n\n- A server MUST sort `tags`.\n";
    expect(follow({ text: "A server **MUST** sort tags" }, spec)).toEqual({
      line: 3,
      text: "When it lists: A server MUST sort `tags`.",
      own: false,
    });
  });

  it.each(["A `cursor` is opaque", "opaque to the client that gets it.", "..."])(
    "no part of a sentence: %s",
    (text) => expect(follow({ text })).toBeUndefined(),
  );

  it("words that stand twice, and follows the row before it", () => {
    const spec = `\n\n\n\n${"Be brief.\n\nA server MUST sort tags.\n\n"}Be brief.\n`;
    const before = { text: "A server MUST sort tags.", line: 3 };
    expect(follow({ text: "Be brief.", line: 5 }, `\n${spec}`, [before]).line).toBe(10);
  });

  it("the words of another row, if it has its line too", () => {
    const row = { text: "A server MUST sort all tags.", line: 1 };
    expect(follow({ ...row }, SPEC, [row]).line).toBe(3);
    const places = new RowPlaces([row, { ...row }], extensionOf(`\n${row.text}`));
    expect(places.pairing.rowsLeft).toEqual([]);
  });
});

describe("a row without a keyword", () => {
  const edited = (from, to, row = { text: OPAQUE, line: 5 }) => follow(row, SPEC.replace(from, to));

  it("follows a rewording", () => {
    expect(edited("that gets", "that receives").text).toBe(OPAQUE.replace("gets", "receives"));
    expect(edited("Never empty", "Never blank", { text: LABEL, line: 12 })).toMatchObject({
      line: 12,
      text: LABEL.replace("empty", "blank"),
    });
  });

  it("becomes the row of the MUST that its sentence turns into", () => {
    expect(edited("is opaque", "MUST be opaque")).toMatchObject({ line: 5, own: false });
  });

  it("is gone, and takes neither a like row nor a permission", () => {
    expect(edited(/\| `label`.*\n/, "", { text: LABEL, line: 12 })).toBeUndefined();
    expect(edited("is opaque", "MAY be opaque")).toBeUndefined();
    expect(edited(OPAQUE, "")).toBeUndefined();
  });

  it("takes no like sentence beyond the next row", () => {
    const spec = `A server MUST sort tags.\n\n${OPAQUE.replace("gets", "receives")}\n`;
    const next = { text: "A server MUST sort tags.", line: 3 };
    expect(follow({ text: OPAQUE, line: 1 }, spec, [next])).toBeUndefined();
  });
});

it.each(["MAY sort", "sorts"])("the row of a MUST is gone if the server only %s", (verb) => {
  const text = "A server MUST sort the tags of a list by their names and colors.";
  expect(follow({ text, line: 1 }, text.replace("MUST sort", verb))).toBeUndefined();
});

it("an id has the section, the verb and a name, and then what tells it from others", () => {
  const extension = extensionOf(`# Tags

Tags MUST exist.

## 2. Listing the Tags

### Response

If it is \`full\`, a server MUST NOT return a \`TagList\`.
If it is \`empty\`, a server MUST NOT return a \`TagList\`.
A client SHOULD cache the whole list forever.

## Removal

### Response

A server MUST answer \`com.example/tags/remove\`.
`);
  expect([...idsFor(tracedRequirements(extension), extension, new Set()).values()]).toEqual([
    "exist",
    "listing-tags-not-return-tag-list-full",
    "listing-tags-not-return-tag-list-empty",
    "listing-tags-cache-whole-list",
    "removal-answer-tags-remove",
  ]);
});
