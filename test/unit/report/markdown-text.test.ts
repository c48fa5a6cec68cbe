import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { format } from "prettier";
import { expect, test } from "vitest";
import { codeSpan, markdownProse, markdownText } from "../../../src/report/markdown-text.js";

const markdown = new MarkdownIt({ html: true });
const { escapeHtml } = markdown.utils;
const pieces = [..."\\`*_[]()<>{}|~$&#!-+=.:;\"' @1aé日😀", "&amp;", "https://x.org/", "import "];
const texts = fc
  .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 })
  .map((parts) => parts.join("").replace(/ +/g, " ").trim())
  .filter(Boolean);

test("any text renders as itself, in a paragraph and in a table cell", () => {
  const rendersAsItself = (text) => {
    expect(markdown.render(markdownText(text))).toBe(`<p>${escapeHtml(text)}</p>\n`);
    expect(markdown.render(codeSpan(text))).toBe(`<p><code>${escapeHtml(text)}</code></p>\n`);
    const row = `| ${markdownText(text)} | ${codeSpan(text, { inTable: true })} | end |`;
    const table = markdown.render(`| a | b | c |\n| - | - | - |\n${row}`);
    expect(table).toContain(`<td>${escapeHtml(text)}</td>\n<td><code>`);
    expect(table).toContain("</code></td>\n<td>end</td>");
  };
  fc.assert(fc.property(texts, rendersAsItself), { seed: 1, numRuns: 2000 });
});

test("Prettier leaves escaped text as it is", async () => {
  const isStable = async (text) => {
    const document = `${markdownText(text)}\n\n${codeSpan(text)}\n\n${markdownProse(text)}\n`;
    expect(await format(document, { parser: "markdown" })).toBe(document);
  };
  await fc.assert(fc.asyncProperty(texts, isStable), { seed: 1, numRuns: 300 });
});

test("ordinary text gains no escapes", () => {
  const text = "Reports max_size (in bytes) & more: see https://example.com/a_b, v1.2 > v1!";
  expect(markdownText(text)).toBe(text);
});

test("MDX expressions, tags and statements are escaped", () => {
  expect(markdownText("import {a} from <B/>")).toBe("import&#32;\\{a\\} from \\<B/>");
});

test("prose keeps its code spans and nothing else", () => {
  expect(markdownProse("Use `a_*` or *b*\n# now `")).toBe("Use `a_*` or \\*b\\* # now \\`");
});
