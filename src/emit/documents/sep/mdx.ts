import { applyTextEdits, type TextEdit } from "../../../base/text-edits.js";
import { rewrite } from "../../../markdown/edit/rewrite.js";
import type { Document, Fence, Outline, Span } from "../../../markdown/model.js";
import { spanAround } from "../../../markdown/offset-map.js";
import { parseDocument } from "../../../markdown/parse.js";
import { findSoundTags } from "./tags.js";

const AUTOLINK = /<(?:([a-z][\w+.-]{1,31}:[^\s<>]*)|([\w.+-]+@[\w.-]+))>/iy;
/** An escape, which is passed over, or what MDX would read as JavaScript. */
const MDX_SYNTAX = /\\[\s\S]|[<{]|^(?:import|export)(?= )/gm;

/** Whether `toMdx` can have anything to do. Most specs are spared its reading. */
export function mayBreakMdx({ text, literals }: Outline): boolean {
  const isFenced = ({ start }: Span) => /^ {0,3}(?:```|~~~)/.test(text.slice(start, start + 6));
  const fences = literals.map((span) => ({ ...span, text: "" }));
  return (
    !literals.every(isFenced) || /[<{]|^(?:import|export) /m.test(applyTextEdits(text, fences))
  );
}

/** Markdown that reads the same on GitHub and as MDX, into which MCP's site turns a SEP. */
export function toMdx(markdown: string): string {
  // The line break keeps a leading rule from being read as front matter.
  let document = parseDocument(`\n${markdown}\n`);
  for (const findEdits of [dropComments, fenceIndentedCode]) {
    const edits = findEdits(document);
    if (edits.length > 0) document = parseDocument(rewrite(document, edits));
  }
  return rewrite(document, escapeSyntax(document)).replace(/^\n+/, "").trimEnd();
}

/** MDX has no HTML comments, and GitHub would show one in its syntax. */
function dropComments({ text, comments }: Document): TextEdit[] {
  return comments
    .filter(({ start }) => text[start] === "<" || text[start] === "{")
    .map(({ start, end }) => {
      const isBlock = text.endsWith("\n\n", start) && text[end] === "\n";
      if (isBlock) return { start, end: end + (text[end + 1] === "\n" ? 2 : 1), text: "" };
      const leavesSpare = /\S $/.test(text.slice(start - 2, start)) && /\s/.test(text[end] ?? "");
      return { start: leavesSpare ? start - 1 : start, end, text: "" };
    });
}

/** MDX reads indented code as a paragraph. */
function fenceIndentedCode({ text, fences }: Document): TextEdit[] {
  return fences.filter(({ marker }) => !marker).map((fence) => withFence(text, fence));
}

function withFence(text: string, fence: Fence): TextEdit {
  const code = fence.text.trimEnd();
  const { start } = fence;
  const margin = marginOf(firstLineOf(text.slice(start, fence.end)), firstLineOf(code));
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const marker = "`".repeat(longest + 1);
  const nested = margin.replace(/[^>\s]/g, " ");
  const lines = [...code.split("\n"), marker].map((line) => (nested + line).trimEnd());
  const end = text.indexOf("\n", fence.offsetAt(code.length - 1));
  return { start, end, text: [margin + marker, ...lines].join("\n") };
}

/** What precedes the four columns that make the line code: the marks of its lists and quotations. */
function marginOf(line: string, code: string): string {
  // Of a tab that reaches into the code, the parser gives the rest as spaces.
  let spaces = 0;
  while (!line.endsWith(code.slice(spaces))) spaces++;
  const columns = line
    .slice(0, line.length - code.length + spaces)
    .replace(/([^\t]*)\t/g, (_, before: string) => before + " ".repeat(4 - (before.length % 4)));
  return columns.slice(0, -(4 + spaces));
}

function firstLineOf(text: string): string {
  return (text.split("\n", 1)[0] ?? "").trimEnd();
}

function escapeSyntax(document: Document): TextEdit[] {
  const { text, prose, fences, definitions, destinations } = document;
  const codeSpans = prose.flatMap(({ codeSpans, offsetAt }) =>
    codeSpans.map(({ start, end }) => ({ start: offsetAt(start), end: offsetAt(end - 1) + 1 })),
  );
  const isCode = (offset: number) =>
    [fences, codeSpans, definitions].some((spans) => spanAround(spans, offset));
  const tags = findSoundTags(text, isCode);
  const edits = [...tags];
  let passed = 0;
  for (const { 0: syntax, index: start } of text.matchAll(MDX_SYNTAX)) {
    if (start < passed || syntax[0] === "\\" || isCode(start) || spanAround(tags, start)) continue;
    const opensDestination = text[start - 1] === "(" && spanAround(destinations, start + 1);
    if (syntax === "<" && opensDestination && text[start - 2] === "]") continue;
    const edit = linkAt(text, start) ?? escapeAt(start, syntax);
    edits.push(edit);
    passed = edit.end;
  }
  return edits;
}

function escapeAt(start: number, syntax: string): TextEdit {
  if (syntax.length === 1) return { start, end: start + 1, text: `\\${syntax}` };
  return { start, end: start + syntax.length + 1, text: `${syntax}&#32;` };
}

/** An autolink, as an ordinary link. */
function linkAt(text: string, start: number): TextEdit | undefined {
  AUTOLINK.lastIndex = start;
  const [whole, url, address] = AUTOLINK.exec(text) ?? [];
  if (!whole) return undefined;
  const label = whole.slice(1, -1).replace(/[\\`*_[\]{~$]/g, "\\$&");
  const destination = (url ?? `mailto:${address}`).replace(/[\\()`]/g, "\\$&");
  return { start, end: start + whole.length, text: `[${label}](${destination})` };
}
