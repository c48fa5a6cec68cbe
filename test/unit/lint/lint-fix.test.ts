import { describe, expect, it } from "vitest";
import { checkSpec } from "../../../src/lint/check.js";
import { repairText } from "../../../src/lint/fix.js";
import { add, addError, addJson, bookmarks, edit, sep, swap } from "./bookmarks.js";

const fixed = (text) => repairText("spec.md", text, (now) => checkSpec(now, {})).after;
const rulesOf = (text) => checkSpec(text, {}).map(({ finding }) => finding.rule);

describe("--fix", () => {
  it.each([
    ...["**MUST** not", "**MUST not**", "**MUST** NOT", "MUST **not**", "**MUSTN'T**"].map(
      (words) => [swap("**MUST NOT** over", `${words} over`), bookmarks],
    ),
    [add("> It MUST\n> not sleep."), add("> It MUST\n> NOT sleep.")],
    [swap('"bm-41",', '"bm-41"'), bookmarks],
    [
      addJson('{\n  "a": True // yes\n  "b": 1\n  "c": 2\n}'),
      addJson('{\n  "a": true, // yes\n  "b": 1,\n  "c": 2\n}'),
    ],
    [swap("`com.example/bookmarks`", "`com.example.bookmarks`"), bookmarks],
    [swap('bookmarks": { "maxLabels": 50', 'bookmark": { "max_labels": 50'), bookmarks],
    [swap('"bookmarks/create"', '"bookmark/create"'), bookmarks],
    [swap('bookmarks": {} }', 'bookmarks": true }'), bookmarks],
    [swap('"2.0"', "2"), bookmarks],
    [swap("#errors", "#Errors"), bookmarks],
    [
      addError("| -32003 | Missing capability | a \\| b |"),
      addError("| -32021 | Missing capability | a \\| b |"),
    ],
    [-32001, -32020].map((code) =>
      add(`It MUST send \`${code}\` (Header mismatch). A missing header gives \`${code}\` too.`),
    ),
    [edit(sep, "- **Status**: Draft", "* **status:** Draft"), sep],
    [edit(sep, "Author(s)", "Authors"), sep],
    [edit(sep, "SEP-0000:", "SEP 0000 -"), sep],
    [edit(sep, "Extensions Track", "Extension Track"), sep],
  ])("fixes defect %# and changes nothing else", (broken, right) => {
    expect(fixed(broken)).toBe(right);
    expect(fixed(right)).toBe(right);
    expect(fixed(broken.replaceAll("\n", "\r\n"))).toBe(right.replaceAll("\n", "\r\n"));
  });

  it.each([
    add("A server MAY NOT sleep."),
    add("This should NOT happen."),
    add("It may also send `bookmarks/crate`."),
    add("A server [MUST](#errors) not sleep."),
    addJson('{ "a": ["b"\n  "c": 1 }'),
    swap("`com.example/bookmarks`", "`com.example/bookmark`"),
    swap("| `maxLabels`", "| `max_labels`"),
    swap("#errors", "#error-handling"),
    addError("| -32003 | Shelf full | Too many. |"),
    add("A client declares `com.example/Bookmarks` first."),
    add("| Header |\n| - |\n| `TOOLS/CALL` |"),
    add("It MUST send `io.modelcontextprotocol/clientinfo`."),
    edit(add("It is named `com.example/bookmark`."), 'bookmarks": {}', 'bookmark": {}'),
    add("It MUST send `-32001` (Header mismatch).\n\nA full shelf MUST give `-32001` too."),
    add("It MUST send `-32001` (Header mismatch).\n\n### History\n\nDraft 2 chose `-32001`."),
  ])("leaves defect %#, which has more than one repair", (text) => {
    expect(rulesOf(text)).not.toEqual([]);
    expect(fixed(text)).toBe(text);
  });
});

describe("a silencing comment", () => {
  const BAD = "A server MUST not sleep.";

  it.each([
    `<!-- mcp-extension-ignore keyword-case -->\n${BAD}`,
    `{/* mcp-extension-ignore keyword-case -- quoted from elsewhere */}\n\n${BAD}`,
    `[//]: # "mcp-extension-ignore placeholder, keyword-case"\n\n${BAD} TODO`,
    `${BAD} <!-- mcp-extension-ignore keyword-case -->`,
    `<!-- mcp-extension-ignore keyword-case -->\n\n- Fine.\n  - ${BAD}`,
    `<!-- mcp-extension-ignore keyword-case -->\n\n| a |\n| - |\n| ${BAD} |`,
    `| a | b |\n| - | - |\n| ${BAD} | c <!-- mcp-extension-ignore keyword-case --> |`,
    '<!-- mcp-extension-ignore json-syntax -->\n\n```json\n{ "a" }\n```',
  ])("covers its place and no other in form %#", (passage) => {
    expect(rulesOf(add(passage))).toEqual([]);
    expect(fixed(add(passage))).toBe(add(passage));
    expect(rulesOf(add(`${BAD}\n\n${passage}\n\n${BAD}`))).toEqual([
      "keyword-case",
      "keyword-case",
    ]);
  });

  it("covers only the rule that it names", () => {
    expect(rulesOf(add(`<!-- mcp-extension-ignore placeholder -->\n${BAD}`))).toEqual([
      "keyword-case",
    ]);
  });

  it("covers what the whole document lacks from anywhere", () => {
    const text = add("<!-- mcp-extension-ignore security-missing -->");
    expect(rulesOf(text.replace(/## Security[^#]*/, ""))).toEqual([]);
  });
});
