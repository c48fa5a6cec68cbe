import type { Snippet, Statements, Token, TypeSyntax } from "./syntax.js";
import { tokenize } from "./tokens.js";

/** Something that no compiler accepts, and that is no mark of an omission. */
export interface SyntaxFault {
  kind: "curlyQuote" | "unclosed" | "unopened" | "malformed";
  /** The index in the snippet. */
  start: number;
  /** The quote, the bracket, or the code that does not parse. */
  text: string;
}

const OPENERS = ["(", "[", "{"];
const CLOSERS = [")", "]", "}"];

/** The parser reads every type that is made of these, names and literals alone. */
const PLAIN_SYMBOLS = new Set([..."?:|&[]{},;=<>."]);
/** They begin what TypeScript has and the parser does not read. */
const UNREAD_KEYWORDS = new Set(
  "abstract as asserts get import in infer is keyof new set typeof unique".split(" "),
);

/** The first fault in the quotes, comments and brackets. Later ones may only follow from it. */
export function findTokenFault(snippet: Snippet): SyntaxFault | undefined {
  // JSX holds free text.
  if (/<\/[\w.]*>/.test(snippet.text)) return undefined;
  const tokens = tokenize(snippet);
  const open: Token[] = [];
  let isAbridged = /\/[/*].*(?:\.\.\.|…)\s*$/.test(snippet.text.slice(-200));
  let isRemark = false;
  for (const [index, token] of tokens.entries()) {
    const { kind, text, start, startsLine } = token;
    const next = tokens[index + 1];
    // The tokenizer knows only some of the places where a regular expression can start.
    if (text === "/" && !/[\w)]$/.test(tokens[index - 1]?.text ?? "")) return undefined;
    isRemark &&= !startsLine;
    if (isOmission(token, next)) isAbridged = isRemark = true;
    const first = snippet.text.charAt(start);
    if (kind === "end") {
      if (text) return { kind: "unclosed", start, text: first === "`" ? first : "/*" };
    } else if (OPENERS.includes(text)) open.push(token);
    else if (CLOSERS.includes(text)) {
      const opener = open.pop();
      if (OPENERS.indexOf(opener?.text ?? "") === CLOSERS.indexOf(text)) continue;
      if (isAbridged) return undefined;
      const isOpenFurtherOut = open.some((each) => each.closer === index);
      return opener && isOpenFurtherOut ? faultAt(opener, "unclosed") : faultAt(token, "unopened");
    } else if (isRemark) continue;
    else if (/[“”‘’]/.test(first)) return { kind: "curlyQuote", start, text: first };
    else if (
      kind === "string" &&
      (text.length < 2 || snippet.text[start + text.length - 1] !== first)
    ) {
      // A backslash continues a string on the next line.
      if (snippet.text[start + text.length] === "\\") return undefined;
      return { kind: "unclosed", start, text: first };
    }
  }
  return open[0] && !isAbridged ? faultAt(open[0], "unclosed") : undefined;
}

/** Unlike the dots of a spread, which touch their operand. */
function isOmission({ text, start }: Token, next: Token | undefined): boolean {
  return text === "..." && !(next?.start === start + 3 && /^[\w$([{]/.test(next.text));
}

function faultAt({ start, text }: Token, kind: SyntaxFault["kind"]): SyntaxFault {
  return { kind, start, text };
}

/** The parts of interfaces and type aliases that are not TypeScript. */
export function* findMalformedTypes({ declarations }: Statements): Iterable<SyntaxFault> {
  const pending = declarations
    .filter(({ kind, members }) => kind === "type" && !members)
    .map(({ type }) => type);
  for (const type of pending) {
    for (const part of partsOf(type)) pending.push(part);
    if (type.kind !== "unread" || !isMalformed(type)) continue;
    const { snippet, start } = type.tokens[
      type.to > type.from ? type.from : type.from - 1
    ] as Token;
    const line = snippet.text
      .slice(Math.max(0, start - 80), start)
      .split("\n")
      .at(-1);
    const [rest] = snippet.text.slice(start, start + 80).split("\n");
    yield { kind: "malformed", start, text: `${line}${rest}`.trim() };
  }
}

function partsOf(type: TypeSyntax): TypeSyntax[] {
  switch (type.kind) {
    case "object":
      return [...type.bases, ...type.members.map((member) => member.type)];
    case "union":
    case "intersection":
      return type.members;
    case "array":
      return [type.of];
    case "name":
      return type.args;
    default:
      return [];
  }
}

function isMalformed({ tokens, from, to }: TypeSyntax): boolean {
  const own = tokens.slice(from, to);
  const before = tokens[from - 1];
  // Words after dots are a remark, and a comment may stand for a type.
  if (own.length === 0)
    return before?.beside === undefined && [":", "="].includes(before?.text ?? "");
  if (before?.text === "...") return false;
  // A member needs no type.
  if (
    before?.text !== ":" &&
    /^(?:readonly )?\S+(?: \?)?$/.test(own.map(({ text }) => text).join(" "))
  )
    return false;
  return own.every(({ kind, text, start }, index) => {
    const previous = own[index - 1];
    // Otherwise it opens a placeholder, as in `<a short name>`.
    if (text === "<")
      return previous?.kind === "word" && previous.start + previous.text.length === start;
    if (kind === "symbol") return PLAIN_SYMBOLS.has(text);
    // Further on, it makes a conditional type.
    if (text === "extends") return index === 0;
    return kind === "string" || (kind === "word" && !UNREAD_KEYWORDS.has(text));
  });
}
