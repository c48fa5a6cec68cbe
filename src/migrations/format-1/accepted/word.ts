import { FILLERS, type Marker, ROLES, UNITS } from "./grammar.js";

export interface Word {
  /** As written. */
  text: string;
  /** A literal is a name, number, unit or quoted value. */
  kind: "literal" | "content" | "role" | "marker" | "filler" | "punctuation";
  key: string;
  marker?: Marker;
  /** A literal that names something, as opposed to a number or unit. */
  isName?: boolean;
  inParentheses?: boolean;
}

export function plainWord(text: string): Word {
  const key = text.toLowerCase().replace(/^(?:un|non)(?=[a-z]{4})/, "");
  return { text, key, kind: FILLERS.has(key) ? "filler" : ROLES.test(key) ? "role" : "content" };
}

export function literalWord(text: string, key = text): Word {
  return {
    text,
    kind: "literal",
    key,
    isName: !/^[-+]?\d[\d.:-]*$|^(?:true|false|null)$/.test(key),
  };
}

export function unitWord(text: string): Word | undefined {
  const word = text.toLowerCase();
  const key = UNITS.get(word) ?? UNITS.get(word.replace(/s$/, ""));
  return key ? { text, kind: "literal", key } : undefined;
}

export function markerWord(text: string, marker: Marker): Word {
  const key = marker === "preposition" ? text.toLowerCase() : marker;
  return { text, kind: marker === "filler" ? "filler" : "marker", key, marker };
}

export function isMeaningful({ kind }: Word): boolean {
  return kind === "content" || kind === "literal" || kind === "role";
}

export function isConjunction(word: Word | undefined): boolean {
  return word?.marker === "and" || word?.marker === "or";
}

export function wordingOf(words: readonly Word[]): string {
  return words
    .filter(({ kind }) => kind !== "punctuation")
    .map(({ kind, key, text }) =>
      kind === "literal" && !/^[A-Z][a-z]+$/.test(key) ? key : text.toLowerCase(),
    )
    .join(" ");
}
