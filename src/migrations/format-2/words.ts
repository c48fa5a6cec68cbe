/** How version 0.2.0 spelled the edit of a description for its digest. Nothing here may change. */

const LETTER = String.raw`[\wµ\u00C0-\u1FFF\uAC00-\uD7AF]`;
const PUNCTUATION = String.raw`\s.,;:!?'"\`()[\]{}*\\\-‐‑–—…‘’“”«»„、。，；：！？（）「」\u200B\uFE0F`;
const TOKEN = new RegExp(
  [
    String.raw`\d{4}-\d\d-\d\d`,
    String.raw`(?:(?<![\w-])[-−])?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?<![\w.])\.\d+)(?:\.\d+)*`,
    `${LETTER}+(?:(?:[./'’]|:/{0,2})${LETTER}+)*`,
    "!=",
    `[^${PUNCTUATION}]`,
  ].join("|"),
  "g",
);
const CODE_OR_QUOTED = /`([^`]+)`|["“]([^\s"“”`]{1,80}?)[,.]?["”]/;
const SENTENCE_BREAK = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|cf)\.)\s+(?![a-z\s])/;
const NOT_PLURAL = /^(?:https|ftps|news|always|.?.?s(?<!ids))$|(?:ss|us|is)$/;
const IRREGULAR = new Map(
  "are is,were was,have has,does do,goes go,they it,them it,their its,themselves itself,these this,those that,children child,indices index,criteria criterion,uris uri,apis api,uis ui"
    .split(",")
    .map((pair) => pair.split(" ") as [string, string]),
);

/** For each side, the sentences that the other lacks. Today's passages may hold several. */
export function spellEdit(old: readonly string[], now: readonly string[]): string[][] {
  const split = (texts: readonly string[]) => texts.flatMap((text) => text.split(SENTENCE_BREAK));
  const only = (here: string[], there: string[]) =>
    here.filter((sentence) => !there.includes(sentence)).map(spellWords);
  return [only(split(old), split(now)), only(split(now), split(old))];
}

function spellWords(sentence: string): string {
  // Splitting gives the prose, and after each stretch of it the pattern's two groups.
  return sentence
    .split(CODE_OR_QUOTED)
    .flatMap((part: string | undefined, at) =>
      part === undefined ? [] : at % 3 === 0 ? spellProse(part) : spellLiteral(part),
    )
    .join(" ");
}

/** The whole literal, once for each of its words. */
function spellLiteral(content: string): string[] {
  const literal = content
    .trim()
    .replace(/\s+/g, " ")
    .replace(/^"([^"]+)"$/, "$1");
  return (literal.match(TOKEN) ?? [literal]).map(() => literal);
}

function spellProse(prose: string): string[] {
  const plain = prose
    .replace(/\]\([^\s()]*\)/g, "")
    .replace(/(?<!\w)(_{1,2})([^_]+)\1(?!\w)/g, "$2")
    .replace(/\b(can)(?:not|['’]t)\b/gi, "$1 not")
    .replace(/n['’]t\b/g, " not")
    .replace(/['’]s\b|\(s\)/g, "");
  return [...plain.matchAll(TOKEN)].flatMap(({ 0: text, index }) => {
    const isLabel = text === "A" && /[a-z] $/.test(plain.slice(Math.max(0, index - 2), index));
    return /^(?:an?|the)$/i.test(text) && !isLabel ? [] : stemOf(text);
  });
}

function stemOf(text: string): string {
  if (text === "SHALL") return "MUST";
  if (/^(?:MUST|SHOULD|MAY|REQUIRED|RECOMMENDED|OPTIONAL)$/.test(text)) return text;
  if (/^[-−]?[\d.]/.test(text)) return text.replaceAll(",", "").replace("−", "-");
  const word = text.toLowerCase();
  const singular = IRREGULAR.get(word) ?? (NOT_PLURAL.test(word) ? word : word.replace(/s$/, ""));
  return singular.replace(/(?<=[sxz]|[cs]h)e$/, "").replace(/(?<=..)ie$/, "y");
}
