import type { Range } from "./syntax.js";

/** The code without its comments, and the same however a formatter has laid it out. */
export function spell({ tokens, from, to }: Range): string {
  let text = "";
  let wasWord = false;
  for (let at = from; at < to; at++) {
    const { kind, text: written = "" } = tokens[at] ?? {};
    const isSeparator = written === "," || written === ";";
    if (isSeparator && /^[)\]}>]$/.test(tokens[at + 1]?.text ?? "")) continue;
    if (written === "|" && (at === from || /^[(<:=]$/.test(tokens[at - 1]?.text ?? ""))) continue;
    const isWord = kind !== "symbol";
    if (isWord && wasWord) text += " ";
    text += isSeparator ? ", " : kind === "string" ? `"${written.slice(1, -1)}"` : written;
    wasWord = isWord;
  }
  return text;
}
