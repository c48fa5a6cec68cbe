import { describe, expect, it } from "vitest";
import { insertBlock } from "../../../src/markdown/edit/insert.js";
import { relink } from "../../../src/markdown/edit/links.js";
import { rewrite } from "../../../src/markdown/edit/rewrite.js";
import { parseDocument, parseOutline, parseRegions } from "../../../src/markdown/parse.js";
import { findParts } from "../../../src/markdown/parts.js";

const BEGIN = '[//]: # "mcp-extension:begin fields T"';
const END = '[//]: # "mcp-extension:end"';

function movedLinks(text) {
  const outline = parseOutline(text);
  expect(outline.destinations).toEqual(parseDocument(text).destinations);
  return rewrite(
    outline,
    relink(outline, (destination) => destination.replace("old", "newer")),
  );
}

describe("destinations", () => {
  it.each([
    "[`code`](old.md) and [**strong**](old.md 'title')",
    "[![badge](old.svg)](old(1).md)",
    "> - [two\r\n>   lines](\r\n>   <old name.md>)",
    "~~[struck](old.md)~~",
    "[a][b]\n\n[b]:\n  <old name.md> 'title'",
    '<img alt="a" src="old.png">\n\nSee <a href="old.md">this</a>.',
    "a | b\n- | -\nx \\| y | [a](old.md)",
    "<Note>\n\n    [in a component](old.md)\n\n</Note>",
    "# [Title](old.md)",
  ])("are found in %j", (text) => {
    expect(movedLinks(text)).toBe(text.replaceAll("old", "newer"));
  });

  it.each([
    "`a\n[b](old.md)`",
    "    [indented](old.md)",
    "Text <!-- [a](old.md) -->",
    "{/* [a](old.md) */}",
    "---\nlink: '[a](old.md)'\n---",
    "\\[a](old.md) <https://example.com/old>",
    "[^1]: old",
  ])("are not found in %j", (text) => {
    expect(movedLinks(text)).toBe(text);
  });

  it("keep an aligned table aligned, and leave the padding of any other", () => {
    expect(movedLinks("> | a        |\r\n> | -------- |\r\n> | [a](old) |\r\n")).toBe(
      "> | a          |\r\n> | ---------- |\r\n> | [a](newer) |\r\n",
    );
    expect(movedLinks("|a|\n|-|\n|[a](old)|")).toBe("|a|\n|-|\n|[a](newer)|");
  });
});

describe("regions", () => {
  it("are read where Markdown would join a marker to the text above it", () => {
    const text = `Text\n${BEGIN}\n| a |\n| - |\n${END.replace("end", "end 0123abcd")}`;
    const [region] = parseOutline(text).regions;
    expect(region).toMatchObject({ kind: "fields", argument: "T", checksum: "0123abcd" });
    expect(text.slice(region.start, region.end)).toBe("| a |\n| - |\n");
  });

  it.each([
    `<!--\n${BEGIN}\n-->`,
    `Text {/*\n${BEGIN}\n*/} text`,
    `---\na: |\n  ${BEGIN}\n---`,
    `- ~~~\n  ${END}\n  ~~~`,
  ])("have no marker in %j", (text) => {
    for (const parse of [parseOutline, parseRegions]) {
      expect(parse(text)).toMatchObject({ regions: [], brokenMarkers: [] });
    }
  });

  it("are not guessed from broken markers", () => {
    const text = [BEGIN, BEGIN, END, END, BEGIN, END.replace("end", "end 12")].join("\n");
    const { regions, brokenMarkers } = parseDocument(text);
    expect(regions.map(({ beginMarker }) => beginMarker.start)).toEqual([BEGIN.length + 1]);
    expect(brokenMarkers.map(({ problem }) => problem.text)).toEqual([
      expect.stringContaining("has no end"),
      expect.stringContaining("never began"),
      expect.stringContaining("is broken"),
    ]);
  });
});

it("divides a document at its own headings, not at quoted ones or front matter", () => {
  const text = "---\n\ntitle: T\n---\n## A\n> ## Quoted\n### B\n\nC\n---\n";
  const parts = findParts(parseOutline(text), 2);
  expect(parts.map(({ start, end }) => text.slice(start, end))).toEqual([
    "## A\n> ## Quoted\n### B\n\n",
    "C\n---\n",
  ]);
});

it("inserts a block between blank lines, with the text's line endings", () => {
  expect(insertBlock("a\r\nb", 3, "x\ny\n")).toBe("a\r\n\r\nx\r\ny\r\n\r\nb");
  expect(insertBlock("a", 1, "x")).toBe("a\n\nx\n");
  expect(insertBlock("a\n\n", 3, "x")).toBe("a\n\nx\n");
});
