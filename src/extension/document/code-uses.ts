import type { Document, Fence, ProseBlock, Span } from "../../markdown/model.js";
import { findRetiredError } from "../../mcp/error-codes.js";
import { NEWEST_REVISION, revisionsNamedIn } from "../../mcp/revisions/index.js";
import {
  type CoreError,
  type RetiredError,
  type Revision,
  retires,
} from "../../mcp/revisions/revision.js";
import { isAside, speaksOfOtherTime } from "../prose/asides.js";
import { brief, introductionOf, spanIn } from "../prose/blocks.js";
import { DEMANDING_VERB, hasKeyword } from "../prose/keywords.js";
import { isDiscussion } from "../prose/sections.js";
import { around } from "../prose/sentences.js";
import { type Example, isCounterExample } from "./examples.js";
import { isMember, memberAt, stringOf } from "./json-node.js";
import { isRpcError } from "./messages.js";

/** A place where the document puts an error code to use. Its span is in offsets. */
export interface CodeUse extends Span {
  code: number;
  place: "table" | "example" | "sentence" | "code";
  /** What it is called there: a table's name for it, a name in brackets, or an error's message. */
  name?: string;
  /** Whether `name` stands in a column of names, and so renames the code. */
  isNamedInTable?: boolean;
  /** All that is said about it there. */
  context: string;
  /** A sentence without a keyword, which may only tell what others do. */
  isDescription?: boolean;
  /** The core error that it means, where it has that error's former number. */
  outdated?: CoreError | RetiredError;
}

const RESERVED_CODE = /(?<![\w.-])[-−–‑]32\d{3}(?![\w]|\.\d)/g;
const OTHER_CODE = /(?<![\w.-])(?<!(?:RFC|SEP) )[-−–‑]?\d{4,5}(?![\w-])/;
const RANGE_BEFORE =
  /\d{5}\]? ?(?:to|through|\.\.\.?=?|…|[-–—~]) ?$|between (?:\S+ and )?$|\[(?:\S+, )?$|(?:below|above|[Aa]part from|[Ee]xcept(?: for)?|other than|[<>]=?|[≤≥]) ?$/;
const RANGE_AFTER =
  /^ ?(?:to|through|\.\.\.?=?|…|[-–—~]) ?[-−–‑]?32\d{3}|^ (?:sub-?)?(?:range|block)/;
const NOT_SENT =
  /\b(?:NOT|never|not|avoids?)(?: \w+){0,3} (?:use|reuse|return|emit|send|sent|allocate|define|assign)\w*\b[^,;]*$|\b(?:accept|tolerate|treat|avoid)s?\b(?:(?! and (?:return|respond|answer|send))[^,;])*$/;
const SAID_TO_BE_CLOSED = new RegExp(
  String.raw`^(?:(?! (?:when|if|unless|for) ).)*\b(?:reserved|closed|stale|obsolete)\b|^ ${DEMANDING_VERB} NOT\b`,
);
const ABOUT_OTHERS =
  /\b(?:SDKs?|today|already|existing|current(?:ly)?|in the wild|such as|(?:some|many|most|other) (?:\w+ )?\w+s|(?:JSON-RPC|MCP|LSP)(?: 2\.0)? (?:reserves|defines|uses|assigns))\b/i;
const CLAIMS_RANGE =
  /\bthis (?:extension|specification|document|SEP) (?:reserves|allocates|claims|defines|uses)(?: (?:the|its|own|error|codes?|in|from|range|block|JSON-RPC))* $/i;

export function readCodeUses(
  document: Document,
  examples: Example[],
  claimed: readonly Revision[],
): CodeUse[] {
  const inExamples = examples
    .filter(({ fence }) => !isDiscussion(fence.section))
    .flatMap(usesOfExample);
  const seen = new Set(inExamples.map(({ start }) => start));
  const uses = [
    ...document.prose.flatMap((block) => usesOfCodeCell(block) ?? usesOfSentences(block, claimed)),
    ...inExamples,
    ...document.fences.flatMap(usesOfCode).filter(({ start }) => !seen.has(start)),
  ].map((use) => ({ ...use, outdated: findOutdated(use) }));
  // A number without a name means what the document calls it elsewhere, if it is on that topic.
  const meanings = new Map(
    uses.flatMap(({ code, outdated }) => (outdated ? [[code, outdated]] : [])),
  );
  return uses.map((use) => {
    const meaning = use.name ? undefined : meanings.get(use.code);
    return meaning?.fits.test(use.context) ? { ...use, outdated: meaning } : use;
  });
}

function toCode(text: string): number {
  return Number(text.replace(/^\D/, "-"));
}

function usesOfCodeCell(block: ProseBlock): CodeUse[] | undefined {
  const { row, text } = block;
  if (!row || !/^[-−–‑]?\d+$/.test(text)) return undefined;
  const cells = row.cells.slice(0, 8);
  const titles = cells.map((_, column) => brief(row.table.header[column]?.text ?? ""));
  const title = titles[cells.indexOf(block)] ?? "";
  const isCodeColumn = /code|error/i.test(title) && !/http|status|exit|close/i.test(title);
  if (!isCodeColumn && !/^\D32\d{3}$/.test(text)) return [];
  const others = cells.filter((cell) => cell !== block);
  const context = others.map((cell) => brief(cell.text)).join(" ");
  const isPast =
    speaksOfOtherTime(title) ||
    /\b(?:legacy|retired|deprecated|former(?:ly)?)\b|^\W*reserved\b/i.test(context);
  if (isPast || isDiscussion(block.section)) return [];
  const nameColumn = titles.findIndex((title) => /name$/i.test(title));
  const name = brief((cells[nameColumn] ?? others[0])?.text ?? "");
  const span = spanIn(block, 0, text.length);
  return [
    { ...span, code: toCode(text), place: "table", name, isNamedInTable: nameColumn >= 0, context },
  ];
}

function usesOfSentences(block: ProseBlock, claimed: readonly Revision[]): CodeUse[] {
  return [...block.text.matchAll(RESERVED_CODE)].flatMap(({ 0: text, index }) => {
    const indexes = { start: index, end: index + text.length };
    const { before, after } = around(block, indexes);
    const context = `${before} ${after}`;
    const named = revisionsNamedIn(context, claimed);
    const isDescription = !hasKeyword(context);
    const isRetired = findRetiredError(toCode(text)) !== undefined;
    const allows = (revision: Revision) =>
      isRetired ? !retires(revision, toCode(text)) : !revision.reservesErrorCodes;
    const isMention =
      (isDescription && ABOUT_OTHERS.test(context)) ||
      (isDescription && isRetired && !/\b(?:return|send|answer|respond|give)/.test(before)) ||
      text.endsWith("32768") ||
      RANGE_BEFORE.test(before.slice(-30)) ||
      (RANGE_AFTER.test(after) && !CLAIMS_RANGE.test(before)) ||
      NOT_SENT.test(before.slice(-100)) ||
      SAID_TO_BE_CLOSED.test(after.slice(0, 100)) ||
      (named.length > 0 && named.every(allows)) ||
      isAside(block, indexes);
    if (isMention) return [];
    const name = nameInSentence(before, after, block);
    return {
      ...spanIn(block, index, indexes.end),
      code: toCode(text),
      place: "sentence",
      name,
      context,
      isDescription,
    };
  });
}

/** As in "-32601 (Name)", "SomeName (-32601)", and the list item "-32601: Name". */
function nameInSentence(before: string, after: string, { item }: ProseBlock): string | undefined {
  const match =
    /^ \(["“]?([A-Z][A-Za-z _]+)["”]?\)/.exec(after) ??
    (after.startsWith(")") ? /\b((?:[A-Z][a-z]+){2,}) \($/.exec(before.slice(-80)) : null) ??
    (item && !before ? /^(?::| [-–—]) ([A-Z][A-Za-z _]+)/.exec(after) : null);
  return match?.[1]?.trim();
}

function usesOfExample({ nodes, fence }: Example): CodeUse[] {
  return nodes.filter(isMember).flatMap(({ key, value, parent, start, end }) => {
    if (key.name !== "code" || typeof value !== "number" || !isRpcError(parent)) return [];
    if (parent.key?.name !== "error" && (parent.parent || value > -32000)) return [];
    const name = stringOf(memberAt(parent, "message"));
    const data = memberAt(parent, "data")?.children[0]?.key?.name;
    const context = `${brief(name ?? "")} ${data ?? ""} ${name ? "" : introductionOf(fence)}`;
    return { start, end, code: value, place: "example", name: name && brief(name), context };
  });
}

/** Constants and calls in program code, and examples too broken to be read. */
function usesOfCode(fence: Fence): CodeUse[] {
  if (isCounterExample(fence) || isDiscussion(fence.section)) return [];
  return [...fence.text.matchAll(RESERVED_CODE)].flatMap(({ 0: text, index }) => {
    const before =
      fence.text
        .slice(Math.max(0, index - 80), index)
        .split("\n")
        .at(-1) ?? "";
    const after = fence.text.slice(index + text.length, index + 120).split("\n", 1)[0] ?? "";
    if (
      !/(?:code"?:|[^=!<>]=|Error\(|\berror) ?$/i.test(before) ||
      speaksOfOtherTime(before + after)
    )
      return [];
    const context = `${before} ${after}`.replaceAll("_", " ");
    return {
      ...spanIn(fence, index, index + text.length),
      code: toCode(text),
      place: "code",
      context,
    };
  });
}

/** Extensions give the former numbers to errors of their own, so the number alone says nothing. */
function findOutdated(use: CodeUse): CoreError | RetiredError | undefined {
  const { code, context, name = "", place, isNamedInTable } = use;
  // In a sentence with several codes, only a name beside the number is known to be its own.
  const isShared = place === "sentence" && OTHER_CODE.test(context);
  const text = (isShared ? name : context).replaceAll("_", " ");
  const called = isNamedInTable ? name.replaceAll("_", " ") : text;
  const retired = findRetiredError(code);
  return (
    NEWEST_REVISION.errors.find((error) => error.draftCode === code && error.named.test(called)) ??
    (retired?.fits.test(text) ? retired : undefined)
  );
}
