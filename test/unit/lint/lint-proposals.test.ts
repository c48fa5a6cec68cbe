import { expect, it } from "vitest";
import { lintSpec } from "../../../src/lint/lint-spec.js";
import { add, addJson, edit, fence, sep } from "./bookmarks.js";

const findingsOf = async (text) => (await lintSpec(text)).findings;
const PROTOTYPE = "See [the prototype](https://example.com/bookmarks).";
const coreSep = edit(sep, "Extensions Track", "Standards Track").replace(
  /- \*\*Extension Id.*\n/,
  "",
);
const withKey = (key, text = "") => add(`${text}\n\n${fence(`{ "_meta": { "${key}": 2 } }`)}`);
const stray = '{ "jsonrpc": "2.0", "id": 7, "result": {}, "resultType": "complete" }';

it.each([
  ["a bare `_meta` key", withKey("row", "A result has `_meta.row`."), "meta-key-prefix"],
  [
    "a resumed stream",
    edit(sep, "## Rationale", "It MAY resume with `Last-Event-ID`.\n\n## Rationale"),
    "name-unavailable",
  ],
  ["a group to come", edit(sep, ": Storage", ": Pending, see the WG list"), "sep-extensions-track"],
  ["no prototype yet", edit(coreSep, PROTOTYPE, "Not yet begun."), "sep-extensions-track"],
  ["an unwritten prototype", edit(coreSep, PROTOTYPE, "To be provided."), "placeholder"],
  ["JSON outside a fence", add('{\n"row": 2\n}\n\nOr:\n\n{\n"row": 3\n}'), "json-syntax"],
  ["a title that is no heading", edit(sep, "## Motivation", "Motivation"), "sep-sections"],
  ["a lower-case word", add("It must wait. Then it must go on."), "keyword-lowercase"],
  [
    "a keyword that is only quoted",
    edit(coreSep, /In the words.*/.exec(sep)[0], 'A label may read "You MUST obey me".'),
    "requirements-missing",
  ],
])("reports %s once", async (_name, text, rule) => {
  expect(await findingsOf(text)).toMatchObject([{ rule }]);
});

it("knows a SEP by its heading when front matter gives the page another title", async () => {
  const text = "---\ntitle: Tags\n---\n\n# SEP-0012: Tags\n\n- **Type**: Extensions Track\n";
  expect((await findingsOf(text)).map(({ rule }) => rule)).toContain("sep-header");
});

it("points at the titles that are plain text", async () => {
  const text = sep.replace(/## (Motivation|Rationale)/g, "$1");
  expect(await findingsOf(text)).toMatchObject([
    { severity: "error", message: expect.stringContaining("plain text"), line: 17, also: [{}] },
  ]);
});

it("reports a member that is misplaced in several messages once", async () => {
  const findings = await findingsOf(addJson(`${stray}\n${stray}`));
  expect(findings.filter(({ rule }) => rule === "jsonrpc-shape")).toMatchObject([{ also: [{}] }]);
});

it("reads a header under a numbered preamble", async () => {
  expect(await findingsOf(edit(sep, "- **Status", "## 1. Preamble\n\n- **Status"))).toEqual([]);
});

it.each([
  ["a core `_meta` key", withKey("traceparent", "A request has `traceparent`.")],
  ["a `_meta` key that only an example has", withKey("whatever")],
  ["a keyword in a compound", add("Tests cover the MUST-NOT-overwrite rule.")],
  ["a method that is said to be left out", add("The Tasks extension omits `tasks/list`.")],
  [
    "a handshake that is denied",
    edit(sep, "It only adds.", "Labels are not negotiated in `initialize`."),
  ],
  [
    "an implementation's own spelling",
    `${edit(sep, "## Rationale", `${fence('{ "shelfRow": 2 }')}\n\n## Rationale`)}\nIt stores \`shelf_row\`.`,
  ],
])("accepts %s", async (_name, text) => {
  expect(await findingsOf(text)).toEqual([]);
});

it("takes no field from a header that is a table", async () => {
  const table = sep
    .replace(/^- (\*\*.*?\*\*): (.*)$/gm, "| $1 | $2 |")
    .replace("| **Status", "| Field | Value |\n| - | - |\n| **Status");
  const call =
    '{ "jsonrpc": "2.0", "id": 1, "method": "bookmarks/set", "params": { "status": 1 } }';
  const findings = await findingsOf(edit(table, "## Rationale", `${fence(call)}\n\n## Rationale`));
  expect(findings.map(({ rule }) => rule)).not.toContain("field-mismatch");
});

it("takes a document with its header in front matter for a SEP", async () => {
  const body = edit(sep.slice(sep.indexOf("## Abstract")), PROTOTYPE, "We will write one.");
  const findings = await findingsOf(
    `---\nType: Standards Track\nPR: 12\n---\n# SEP: Rows\n\n${body}`,
  );
  expect(findings.map(({ rule }) => rule)).toEqual([
    "sep-header",
    "sep-title",
    "sep-extensions-track",
  ]);
});
