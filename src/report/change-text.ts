import type { JsonValue } from "../base/json.js";
import type { Source } from "../base/source.js";

/**
 * The author's text that a finding is about, before and after. An accepted finding stores it, so it
 * holds what was written, and nothing that a comparison concludes from that.
 */
export interface ChangeText {
  /** What was compared. */
  kind:
    | "spec"
    | "required extension"
    | "description"
    | "subschema"
    | "variant"
    | "definition"
    | "removed definition"
    | "keyword"
    | "constant";
  old: Excerpt[];
  new: Excerpt[];
  /** Specs: the main file of each edition. */
  sources?: { old?: Source; new?: Source };
  /** Schemas: the edit in the comparison's normal form. Only src/migrations reads it. */
  normalForm?: JsonValue;
}

export type Excerpt = Passage | Value;

/** A sentence, clause, row, code block or name. */
export interface Passage {
  /** `#` and the heading above it, or one of the labels below. */
  at: string;
  text: string;
  /** What it goes on from, such as "The server:". */
  leadIn?: Passage;
  /** Where its file has it. */
  span?: { file: string; start: number; end: number };
  /** A name, or text without a keyword: the sections that have it. Only src/migrations reads it. */
  readSections?(): TitledSection[];
}

export interface TitledSection {
  title: string;
  level: number;
  parent?: TitledSection;
}

/** A part of a schema. */
export interface Value {
  /** `#` and its pointer. */
  at: string;
  content: Content;
  /** Set if it is not the edited subschema itself. */
  role?: "required" | "referenced" | "copy";
}

/** The wire names that a spec has lost. */
export const NAMES = "names";
/** The passage that has changed its position, or the heading that it has moved under. */
export const MOVED = "moved";
/** The steps of a list that was reordered, or a new step and the one before it. */
export const ORDER = "order";

export type Content = JsonValue | Content[] | Unordered | { [key: string]: Content };

/** An array whose order means nothing, such as that of `enum`. */
export class Unordered {
  constructor(readonly items: readonly Content[]) {}
}

export function isPassage(excerpt: Excerpt): excerpt is Passage {
  return "text" in excerpt;
}

/** The same edit, made again at another place. */
export function copyAt(at: string, original: string): Value {
  return { at, content: { sameEditAs: original }, role: "copy" };
}
