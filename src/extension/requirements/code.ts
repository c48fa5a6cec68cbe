import type { Fence } from "../../markdown/model.js";
import { isTypeScript } from "../document/examples.js";

const HAS_SLASH_COMMENTS = /^(?:json[cl5]?|[jt]sx?|(?:java|type)script)$/;
const STRING_OR_COMMENT =
  /("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const DECLARATION = /^[ \t]*(?:(?:export|declare|const) )*(?:interface|type|enum) [\w$]+/gm;
const CONTINUED = /\s*(?:[|&{=?:]|extends\b)/y;

const blank = (text: string) => text.replace(/[^\n]/g, " ");

/**
 * The block's code, with spaces in place of comments and of TypeScript's declarations, which are
 * compared as schemas.
 */
export function codeOf({ language, text }: Fence): string {
  if (!HAS_SLASH_COMMENTS.test(language)) return text;
  const code = text.replace(STRING_OR_COMMENT, (all, string) => (string ? all : blank(all)));
  if (!isTypeScript(language)) return code;
  let rest = "";
  for (const { index } of code.matchAll(DECLARATION)) {
    if (index < rest.length) continue;
    rest +=
      code.slice(rest.length, index) + blank(code.slice(index, endOfDeclaration(code, index)));
  }
  return rest + code.slice(rest.length);
}

function endOfDeclaration(code: string, start: number): number {
  let depth = 0;
  let last = "";
  for (let at = start; at < code.length; at++) {
    const character = code.charAt(at);
    if ("{[(".includes(character)) depth++;
    if ("}])".includes(character)) depth--;
    if (depth <= 0 && character === ";") return at + 1;
    if (depth <= 0 && character === "\n" && !/[=|&,<]/.test(last)) {
      CONTINUED.lastIndex = at;
      if (!CONTINUED.test(code)) return at;
      at = CONTINUED.lastIndex - 2;
    }
    if (character.trim()) last = character;
  }
  return code.length;
}

/** Whether the block states a format, such as a grammar, and is no sample or diagram. */
export function statesFormat({ language }: Fence): boolean {
  return /^(?:[ae]?bnf|regexp?|csp)$/.test(language);
}
