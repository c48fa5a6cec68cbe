import type { Fence } from "../../markdown/model.js";

const IS_LIKE_JAVASCRIPT = /^(?:json[cl5]?|ndjson|json-?rpc|[jt]sx?|(?:java|type)script)$/;
const SPELLINGS = [
  /^json[c5]?$/,
  /^(?:ts|typescript)$/,
  /^(?:js|javascript)$/,
  /^ya?ml$/,
  /^py(?:thon)?$/,
];
const INDENTS_ITS_BLOCKS = /^(?:ya?ml|py|python)$/;

const PIECE = String.raw`"(?:[^"\\\n]|\\.){0,999}"|[\w$\u00C0-\uFFFF]+|\S`;
const TOKEN = new RegExp(PIECE, "g");
const JAVASCRIPT_TOKEN = new RegExp(
  String.raw`\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^'\\\n]|\\.){0,999}'|${PIECE}`,
  "g",
);
const COMMENT_MARKS = /^\/\/|^\/\*+|\*\/$|^[ \t]*\*(?!\/)/gm;
const IN_COMMENT = "// ";

/** What a block says, without what a formatter decides: spaces, line breaks, quotes, separators. */
export function tokensOf({ language, text }: Pick<Fence, "language" | "text">): string[] {
  if (INDENTS_ITS_BLOCKS.test(language)) return withIndentation(text);
  if (!IS_LIKE_JAVASCRIPT.test(language)) return text.match(TOKEN) ?? [];
  return (text.match(JAVASCRIPT_TOKEN) ?? []).flatMap((token) => {
    if (token === "," || token === ";") return [];
    if (/^'.*'$/.test(token)) return `"${token.slice(1, -1)}"`;
    if (!/^\/[/*]/.test(token)) return token;
    return (token.replace(COMMENT_MARKS, "").match(/\S+/g) ?? []).map((word) => IN_COMMENT + word);
  });
}

/** Whether two names stand for one language, as `ts` and `typescript` do. */
export function isSameLanguage(a: string, b: string): boolean {
  return a === b || SPELLINGS.some((names) => names.test(a) && names.test(b));
}

export function isInComment(token: string): boolean {
  return token.startsWith(IN_COMMENT);
}

export function areSameTokens(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((token, at) => token === b[at]);
}

/** Each line starts with its depth, which is the same for two spaces a level as for four. */
function withIndentation(text: string): string[] {
  const open: number[] = [];
  return text.split("\n").flatMap((line) => {
    const width = line.search(/\S/);
    if (width < 0) return [];
    while ((open.at(-1) ?? -1) >= width) open.pop();
    return [`depth ${open.push(width)}`, ...(line.match(TOKEN) ?? [])];
  });
}
