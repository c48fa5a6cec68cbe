import { printable } from "./printable.js";

/** Emphasis, code, links, tags, MDX expressions, maths, table cells and character references. */
const INLINE_SYNTAX = /[\\`*[\]<{}|~$]|&(?=#?\w+;)|_+/g;

/** Plain text as one line of inline Markdown that stays text in CommonMark, GFM tables and MDX. */
export function markdownText(text: string): string {
  return escapeBlockSyntax(escapeInline(oneLine(text).trim()));
}

/** Like `markdownText`, but text between backticks becomes a code span. */
export function markdownProse(text: string, options?: CodeOptions): string {
  // A span must not touch another, or their backticks would read as one longer fence.
  const parts = oneLine(text)
    .trim()
    .split(/(?<!`)`([^`]+)`(?!`)/);
  return escapeBlockSyntax(
    parts.map((part, index) => (index % 2 ? codeSpan(part, options) : escapeInline(part))).join(""),
  );
}

interface CodeOptions {
  /** GFM splits a row at every bare pipe, even inside a code span. */
  inTable?: boolean;
}

export function codeSpan(text: string, { inTable = false }: CodeOptions = {}): string {
  const line = printable(text.replace(/\r\n?|\n/g, " "));
  if (line.trim() === "") return "` `";
  const runs = new Set(line.match(/`+/g));
  let fence = "`";
  while (runs.has(fence)) fence += "`";
  const padding = /^`|`$|^ .* $/.test(line) ? " " : "";
  // Parsers disagree on `\\|`. An odd run of backslashes keeps the pipe in its cell in all of them.
  const content = inTable
    ? line.replace(/\\+\|?|\|/g, (run) =>
        run.endsWith("|") ? `${run.length % 2 ? "\\" : "\\\\"}${run}` : run,
      )
    : line;
  return `${fence}${padding}${content}${padding}${fence}`;
}

function oneLine(text: string): string {
  return printable(text.replace(/[ \t\r\n]+/g, " "));
}

function escapeInline(text: string): string {
  return text.replace(/[^ ]+/g, (word) => {
    const escaped = word.replace(INLINE_SYNTAX, (syntax, at: number) => {
      const isInsideWord =
        syntax === "_" && isWordCharacter(word[at - 1]) && isWordCharacter(word[at + 1]);
      return isInsideWord ? syntax : syntax.replace(/./g, "\\$&");
    });
    // GFM links a bare address as it stands, backslashes included, so such a one must not link.
    return escaped === word ? word : escaped.replace(/:(?=\/\/)|(?<=www)\./gi, "\\$&");
  });
}

function isWordCharacter(character = ""): boolean {
  return /[\p{L}\p{N}]/u.test(character);
}

/** Headings, quotes, lists, rules, and MDX's import and export statements. */
function escapeBlockSyntax(line: string): string {
  return line
    .replace(/^(?:>|#(?=#*(?: |$))|[+-](?= |$)|-(?=[- ]*$)|=(?==*$))/, "\\$&")
    .replace(/^(\d{1,9})([.)](?: |$))/, "$1\\$2")
    .replace(/^(import|export) /, "$1&#32;")
    .replace(/ (#+)$/, " \\$1");
}
