import MarkdownIt, { type StateBlock, type StateInline, type Token } from "markdown-it";
import { InputError } from "../base/errors.js";
import type { Span } from "./model.js";

/**
 * markdown-it, taught the markup that specs hold beside CommonMark. Its own HTML support would
 * swallow the Markdown inside a component, so tags and comments are tokens of their own here.
 */

const HTML_NAMES =
  "a|abbr|b|blockquote|br|center|code|dd|del|details|div|dl|dt|em|figcaption|figure|h[1-6]|hr|i|img|ins|kbd|li|mark|ol|p|picture|pre|section|small|source|span|strong|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul";
const ATTRIBUTE = String.raw`\s+[\w:-]+(?:=(?:"[^"]{0,999}"|'[^']{0,999}'|\{(?:[^{}]|\{[^{}]{0,999}\}){0,999}\}|[\w#-]+))?`;
const TAG = new RegExp(
  String.raw`</?(?:${HTML_NAMES}|[A-Z][a-z][\w.]{0,99})(?:${ATTRIBUTE}){0,32}\s*/?>`,
  "y",
);
const VOID_TAG = /^<(?:br|hr|img|source)\b|\/>$/;
const COMMENT_DELIMITERS = [
  ["<!--", "-->"],
  ["{/*", "*/}"],
] as const;

/** Memory goes by the number of tokens, which a short text can drive into the millions. */
const MAX_TOKENS = 250_000;

type ParserState = StateBlock | StateInline;

const openTags = new WeakMap<StateBlock, number>();
const nextClosers = new WeakMap<ParserState, Map<string, { from: number; at: number }>>();
const tokenStarts = new WeakMap<Token[], number[]>();
const tokenCounts = new WeakMap<object, number>();
const destinations = new WeakMap<Token, Span | undefined>();
let lastDestination: Span | undefined;

const parser = new MarkdownIt({ html: false });
parser.normalizeLink = (url) => url;
parser.normalizeLinkText = (url) => url;
parser.disable(["inline", "strip_references", "text_join", "fragments_join"]);
// The options turn these off, but each would still be asked, some at every line.
parser.disable(["html_block", "html_inline", "linkify", "replacements", "smartquotes"]);
parser.block.State = class extends parser.block.State {
  override push(...token: Parameters<StateBlock["push"]>): Token {
    countToken(this);
    return super.push(...token);
  }
};
parser.inline.State = class extends parser.inline.State {
  override push(...parts: Parameters<StateInline["push"]>): Token {
    countToken(this);
    const token = super.push(...parts);
    if (token.type === "link_open" || token.type === "image") {
      destinations.set(token, lastDestination);
    }
    return token;
  }
};
// markdown-it reads a destination just before it makes the link's token, and keeps no position.
const { parseLinkDestination } = parser.helpers;
Object.assign(parser.helpers, {
  parseLinkDestination(text: string, start: number, limit: number) {
    const result = parseLinkDestination(text, start, limit);
    const bracket = text[start] === "<" ? 1 : 0;
    lastDestination = result.str
      ? { start: start + bracket, end: result.pos - bracket }
      : undefined;
    return result;
  },
});
parser.block.ruler.before("table", "markup_line", readMarkupLine, {
  alt: ["paragraph", "reference", "blockquote"],
});
parser.block.ruler.before("table", "component_body", readComponentBody);
parser.inline.ruler.before("text", "token_start", noteTokenStart);
parser.inline.ruler.after("autolink", "markup", readInlineMarkup);

export const MAX_NESTING = parser.options.maxNesting;

/** `references` collects the link definitions, which inline parsing needs. */
export type Environment = Parameters<typeof parser.parse>[1] & object;

export function parseBlocks(text: string, environment: Environment): Token[] {
  return parser.parse(text, environment);
}

/** `starts` has the index in `content` of each token that does not abut the one before. */
export function parseInline(
  content: string,
  environment: Environment,
): { tokens: Token[]; starts: number[] } {
  const tokens: Token[] = [];
  const starts: number[] = [];
  tokenStarts.set(tokens, starts);
  parser.inline.parse(content, parser, environment, tokens);
  return { tokens, starts };
}

/** The indexes of the destination of `[text](destination)`, which other kinds of link lack. */
export function destinationOf(token: Token): Span | undefined {
  return token.meta || token.markup === "autolink" ? undefined : destinations.get(token);
}

export function overLimit(limit: number, unit: string): InputError {
  return new InputError(`The document is over the limit of ${limit.toLocaleString("en")} ${unit}.`);
}

function countToken({ env }: ParserState): void {
  const count = (tokenCounts.get(env) ?? 0) + 1;
  if (count > MAX_TOKENS) throw overLimit(MAX_TOKENS, "Markdown tokens");
  tokenCounts.set(env, count);
}

function noteTokenStart(state: StateInline, silent: boolean): boolean {
  const starts = silent || state.pending ? undefined : tokenStarts.get(state.tokens);
  if (starts) starts[state.tokens.length] = state.pos;
  return false;
}

function readInlineMarkup(state: StateInline, silent: boolean): boolean {
  const commentEnd = findCommentEnd(state, state.pos);
  const end = commentEnd ?? findTagEnd(state.src, state.pos);
  if (end === undefined || end > state.posMax) return false;
  if (!silent) {
    state.push(commentEnd ? "comment" : "tag", "", 0).content = state.src.slice(state.pos, end);
  }
  state.pos = end;
  return true;
}

/** A comment, a `:::` line, or a line of tags alone. Comments and tags may span lines. */
function readMarkupLine(state: StateBlock, first: number, limit: number, silent: boolean): boolean {
  const start = (state.bMarks[first] ?? 0) + (state.tShift[first] ?? 0);
  if (state.src.startsWith(":::", start)) {
    if (!silent) state.line = first + 1;
    return true;
  }
  const commentEnd = findCommentEnd(state, start);
  const tags = commentEnd ? [] : readTags(state, start);
  const end = commentEnd ?? start + tags.join("").length;
  if (end === start || end > (state.eMarks[limit - 1] ?? 0)) return false;

  let last = first;
  while ((state.eMarks[last] ?? end) < end) last++;
  const hasTail = state.skipSpaces(end) < (state.eMarks[last] ?? 0);
  if (hasTail && (last === first || !commentEnd)) return false;
  if (silent) return true;

  const token = state.push(commentEnd ? "comment" : "tag", "", 0);
  token.content = state.src.slice(start, end);
  token.map = [first, last + 1];
  openTags.set(state, tags.reduce(countOpenTags, openTags.get(state) ?? 0));
  if (hasTail) {
    state.bMarks[last] = state.skipSpaces(end);
    state.tShift[last] = 0;
    state.sCount[last] = state.blkIndent;
  }
  state.line = hasTail ? last : last + 1;
  return true;
}

function countOpenTags(count: number, tag: string): number {
  if (tag.startsWith("</")) return Math.max(0, count - 1);
  return VOID_TAG.test(tag.trimEnd()) ? count : count + 1;
}

/** Inside a component, indentation is layout and does not make a code block. */
function readComponentBody(state: StateBlock, first: number, limit: number): boolean {
  const outer = state.blkIndent;
  const indent = state.sCount[first] ?? 0;
  if (indent - outer < 4 || !openTags.get(state)) return false;
  state.blkIndent = indent;
  state.push("component_body_open", "", 1);
  state.md.block.tokenize(state, first, limit);
  state.push("component_body_close", "", -1);
  state.blkIndent = outer;
  return true;
}

/** Consecutive tags, each with the spaces after it. */
function readTags(state: StateBlock, start: number): string[] {
  const tags: string[] = [];
  for (let at = start, end = findTagEnd(state.src, at); end; end = findTagEnd(state.src, at)) {
    const next = state.skipSpaces(end);
    tags.push(state.src.slice(at, next));
    at = next;
  }
  return tags;
}

function findTagEnd(text: string, start: number): number | undefined {
  if (text[start] !== "<") return undefined;
  TAG.lastIndex = start;
  return TAG.test(text) ? TAG.lastIndex : undefined;
}

function findCommentEnd(state: ParserState, start: number): number | undefined {
  const [opener, closer] = COMMENT_DELIMITERS[state.src[start] === "<" ? 0 : 1];
  if (!state.src.startsWith(opener, start)) return undefined;
  // The last search is remembered, or many unclosed comments would each scan the whole text.
  const searches = nextClosers.get(state) ?? new Map();
  const from = start + opener.length;
  let search = searches.get(closer);
  if (!search || from < search.from || (search.at >= 0 && search.at < from)) {
    search = { from, at: state.src.indexOf(closer, from) };
    nextClosers.set(state, searches.set(closer, search));
  }
  return search.at < 0 ? undefined : search.at + closer.length;
}
