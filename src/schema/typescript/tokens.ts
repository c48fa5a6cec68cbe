import type { Snippet, Token } from "./syntax.js";

const TOKEN = new RegExp(
  [
    /(\s+)/,
    /(\/\/[^\r\n]*|\/\*[\s\S]*?(?:\*\/|$))/,
    /([\p{ID_Start}_$][\p{ID_Continue}$]*)/u,
    // A string ends with its line at the latest, so that a stray quote hides little.
    /("[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?|'[^'\\\r\n]*(?:\\.[^'\\\r\n]*)*'?|“[^”"\r\n]*[”"]?)/,
    /(0[xobXOB][\da-fA-F_]+|\d[\d_]*(?:\.\d+)?(?:[eE][+-]?\d+)?)/,
    /\.\.\.|=>|[\s\S]/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "uy",
);
const REGULAR_EXPRESSION = /\/(?:[^\\/[\r\n]|\\.|\[(?:[^\\\]\r\n]|\\.){0,200}\]){1,200}\//y;
const BEFORE_AN_EXPRESSION = new Set(["(", "=", ",", ":", "!", "&", "?", "=>", "return"]);
const OPENERS: Record<string, string> = { ")": "(", "]": "[", "}": "{" };

/** Never fails. The last token is of the kind `end`, and its text is whatever was left unclosed. */
export function tokenize(snippet: Snippet, from = 0, to = snippet.text.length): Token[] {
  const text = snippet.text.slice(0, to);
  const tokens: Token[] = [];
  let above: string | undefined;
  let lineBreaks = 1;
  let startsLine = true;
  let start = from;
  while (start < to) {
    TOKEN.lastIndex = start;
    const [match = "", blank, comment, word, string, number] = TOKEN.exec(text) ?? [];
    const previous = tokens.at(-1);
    let end = start + match.length;
    if (blank) {
      lineBreaks = blank.match(/\r\n?|\n/g)?.length ?? 0;
      startsLine ||= lineBreaks > 0;
      if (lineBreaks > 1 && !above?.startsWith("/**")) above = undefined;
    } else if (comment) {
      const isLine = comment.startsWith("//");
      if (!isLine && !comment.endsWith("*/")) break;
      if (previous && !startsLine && !comment.startsWith("/**")) previous.beside = comment;
      else if (!isLine || !above) above = comment;
      else if (above.startsWith("//")) above += `\n${comment}`;
    } else {
      let kind: Token["kind"] = word ? "word" : string ? "string" : number ? "number" : "symbol";
      if (match === "`") {
        kind = "template";
        end = endOfTemplate(text, start);
        if (end < 0) break;
      } else if (match === "/" && BEFORE_AN_EXPRESSION.has(previous?.text ?? "")) {
        REGULAR_EXPRESSION.lastIndex = start;
        if (REGULAR_EXPRESSION.test(text)) end = REGULAR_EXPRESSION.lastIndex;
      }
      // Word processors curl quotes and join dots.
      const spelling = match === "…" ? "..." : text.slice(start, end).replace(/^“|”$/g, '"');
      tokens.push({ kind, text: spelling, snippet, start, startsLine, above });
      above = undefined;
      startsLine = false;
    }
    start = end;
  }
  tokens.push({ kind: "end", text: text.slice(start), snippet, start, startsLine: true });
  pairBrackets(tokens);
  return tokens;
}

function endOfTemplate(text: string, opening: number): number {
  const open = ["`"];
  for (let at = opening + 1; at < text.length; at++) {
    const char = text[at];
    const inner = open.at(-1);
    const isInText = inner === "`";
    if (char === "\\") at++;
    else if (inner === '"' || inner === "'") {
      if (char === inner || char === "\n") open.pop();
    } else if (!isInText && (char === '"' || char === "'")) open.push(char);
    else if (char === (isInText ? "`" : "}")) open.pop();
    else if (isInText ? char === "{" && text[at - 1] === "$" : char === "{" || char === "`") {
      open.push(char as string);
    }
    if (open.length === 0) return at + 1;
  }
  return -1;
}

/** Each kind of bracket is counted by itself, so that a missing one leaves the others paired. */
function pairBrackets(tokens: Token[]): void {
  const open = new Map(Object.values(OPENERS).map((opener) => [opener, [] as Token[]]));
  tokens.forEach((token, index) => {
    if (token.kind !== "symbol") return;
    open.get(token.text)?.push(token);
    const opener = open.get(OPENERS[token.text] ?? "")?.pop();
    if (opener) opener.closer = index;
  });
}

const ESCAPES: Record<string, string> = {
  n: "\n",
  r: "\r",
  t: "\t",
  b: "\b",
  f: "\f",
  v: "\v",
  0: "\0",
};

/** The value of the text between the quotes of a string. */
export function unescapeText(text: string): string {
  return text.replace(
    /\\(?:u\{(10[\da-f]{4}|[\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|(.))/gi,
    (_, point, unit, byte, char) =>
      char
        ? (ESCAPES[char] ?? char)
        : String.fromCodePoint(Number.parseInt(point ?? unit ?? byte, 16)),
  );
}
