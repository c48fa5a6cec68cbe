import { stemmer } from "stemmer";
import type { Marker } from "./grammar.js";
import { ACTIONS, FILLERS, linesOf, ROLES, THINGS, UNITS, VAGUE, wordsOf } from "./lexicon.js";

export interface Word {
  /** As written. */
  text: string;
  /** A literal is a name, number, unit or quoted value, which has no synonyms. */
  kind: "literal" | "content" | "role" | "marker" | "filler" | "punctuation";
  /** The same for all forms of one word. */
  key: string;
  /** The key, and each line of the lexicon that has the word, as "~" and the line's first word. */
  senses: readonly string[];
  marker?: Marker;
  /** A literal that names something, as opposed to a number or unit. */
  isName?: boolean;
  isAction?: boolean;
  isVague?: boolean;
  /** Such as "unknown", whose key is that of "known". */
  isNegative?: boolean;
  inParentheses?: boolean;
}

function indexByStem(table: string, prefix: string): Map<string, string[]> {
  const senses = new Map<string, string[]>();
  for (const line of linesOf(table)) {
    for (const stem of new Set(line.map(stemOf))) {
      senses.set(stem, [...(senses.get(stem) ?? []), `${prefix}${line[0]}`]);
    }
  }
  return senses;
}

const MAX_CACHED_STEMS = 20_000;
const stems = new Map<string, string>();

/** The stemmer would merge these with "set", "option", "generate", "authorize" and "identify". */
export function stemOf(word: string): string {
  const known = stems.get(word);
  if (known !== undefined) return known;
  const whole = /^(setting|optional|general|author|identifier)(?:s|ly)?$/.exec(word)?.[1];
  const stem = whole ? `${whole}.` : stemmer(word);
  if (stems.size < MAX_CACHED_STEMS) stems.set(word, stem);
  return stem;
}

export function stemsOf(list: string): Set<string> {
  return new Set(wordsOf(list).map(stemOf));
}

const actions = indexByStem(ACTIONS, "~");
const things = indexByStem(THINGS, "~");
const units = indexByStem(UNITS, "");
const fillers = new Set(wordsOf(FILLERS));
const vague = stemsOf(VAGUE);
// Roles go unstemmed, or "receives" would be a receiver.
const roles = new Map(
  linesOf(ROLES).flatMap((line) =>
    line.flatMap((role) =>
      [role, role.replace(/y$/, "ie").concat("s")].map((form) => [form, line[0]]),
    ),
  ) as Array<[string, string]>,
);

/** `word` is in lower case. */
export function plainWord(text: string, word: string): Word {
  if (fillers.has(word)) return { text, kind: "filler", key: word, senses: [word] };
  const key = stemOf(word);
  const synonyms = [...(actions.get(key) ?? []), ...(things.get(key) ?? [])];
  const role = roles.get(word);
  if (role) return { text, kind: "role", key: role, senses: [role, ...(things.get(key) ?? [])] };
  const senses = [key, ...synonyms];
  return {
    text,
    kind: "content",
    key,
    senses,
    isAction: actions.has(key),
    isVague: vague.has(key),
  };
}

export function literalWord(text: string, key = text): Word {
  const isName = !/^[-+]?\d[\d.:-]*$|^(?:true|false|null)$/.test(key);
  // A name that loses its backticks is still the same word.
  const senses = /^[A-Za-z][a-z]*$/.test(key) ? [key, stemOf(key.toLowerCase())] : [key];
  return { text, kind: "literal", key, senses, isName };
}

export function unitWord(text: string): Word | undefined {
  const [unit] = units.get(stemOf(text.toLowerCase())) ?? [];
  return unit ? { text, kind: "literal", key: unit, senses: [unit, stemOf(unit)] } : undefined;
}

export function markerWord(text: string, marker: Marker): Word {
  const key = marker === "preposition" ? text.toLowerCase() : marker;
  return { text, kind: marker === "filler" ? "filler" : "marker", key, senses: [key], marker };
}

/** Whether the word says something, as opposed to holding the sentence together. */
export function isMeaningful({ kind }: Word): boolean {
  return kind === "content" || kind === "literal" || kind === "role";
}

export function isConjunction(word: Word | undefined): boolean {
  return word?.marker === "and" || word?.marker === "or";
}

/** Whether the word tells one requirement from another. */
export function isSpecific(word: Word): boolean {
  return (word.kind === "content" || word.kind === "literal") && !word.isVague;
}

/** A verb with which a condition only says that its occasion has come, as in "on receiving it". */
export function isOccasion({ senses }: Word): boolean {
  return senses.some((sense) => /^~(?:receive|handle|send|complete)$/.test(sense));
}

export function isInLexicon({ senses }: Word): boolean {
  return senses.some((sense) => sense.startsWith("~"));
}

export function meanTheSame(a: Word, b: Word): boolean {
  if (a.kind === "literal" && b.kind === "literal") return a.key === b.key;
  return a.senses.some((sense) => b.senses.includes(sense));
}

/** Words as a set, to ask in constant time whether one of them means the same as another word. */
export class Vocabulary {
  private readonly plain = new Set<string>();
  private readonly literalKeys = new Set<string>();
  private readonly literalSenses = new Set<string>();

  constructor(words: Iterable<Word>) {
    for (const word of words) {
      if (word.kind === "literal") this.literalKeys.add(word.key);
      if (!isMeaningful(word)) continue;
      const senses = word.kind === "literal" ? this.literalSenses : this.plain;
      for (const sense of word.senses) senses.add(sense);
    }
  }

  has(word: Word): boolean {
    if (word.senses.some((sense) => this.plain.has(sense))) return true;
    if (word.kind === "literal") return this.literalKeys.has(word.key);
    return word.senses.some((sense) => this.literalSenses.has(sense));
  }
}

/** The words as they were written, near enough to quote in a message. */
export function spell(words: readonly Word[]): string {
  const text = words
    .slice(0, 16)
    .map(({ text, kind, isName }) => (kind === "literal" && isName ? `\`${text}\`` : text))
    .join(" ")
    .replace(/ ([,;:)])|(\() /g, "$1$2");
  return words.length > 16 ? `${text} …` : text;
}
