import { splitWords } from "../../../base/casing.js";

const FILLER =
  /^(?:s|an?|the|be|it|its|their|them|this|that|these|of|to|in|on|for|with|as|by|and|or)$/;
const MAX_WORDS = 4;

export function slugOf(name: string): string {
  return asciiWords(name).join("-");
}

/** From the words after the keyword: "A server MUST NOT log the token" gives `not-log-token`. */
export function idFor({ text, term }: { text: string; term: string }): string {
  const at = text.lastIndexOf(term);
  const wordsOf = (part: string) => asciiWords(part).filter((word) => !FILLER.test(word));
  const after = wordsOf(text.slice(at < 0 ? 0 : at + term.length));
  const words = after.length > 0 ? after : wordsOf(text);
  const negation = term.includes("NOT") && after.length > 0 ? ["not"] : [];
  return [...negation, ...words.slice(0, MAX_WORDS)].join("-") || "requirement";
}

/** Adds the id to `taken`, with a number if it is there already. */
export function claimId(wanted: string, taken: Set<string>): string {
  let id = wanted;
  for (let number = 2; taken.has(id); number++) id = `${wanted}-${number}`;
  taken.add(id);
  return id;
}

function asciiWords(text: string): string[] {
  return splitWords(text.normalize("NFKD").replace(/\p{M}/gu, "")).filter((word) =>
    /^[a-z0-9]+$/.test(word),
  );
}
