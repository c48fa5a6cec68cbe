import { splitWords } from "../base/casing.js";
import type { TextEdit } from "../base/text-edits.js";
import type { Feature } from "../extension/features.js";
import { findRenames } from "../extension/rename.js";
import type { SchemaNode } from "../schema/load/node.js";
import type { ShownFeature } from "./feature-examples.js";

export interface NameChange {
  from: string;
  to: string;
}

/** Every name that changes when one feature, type or field is renamed. */
export interface Renaming {
  /** What code calls it. */
  name: NameChange;
  /** As it was. Undefined for a type and a field. */
  feature?: Feature;
  /** The method, the key, or the error's message. */
  wire?: NameChange;
  definitions: NameChange[];
  /** For a setting and a field: the schemas that speak of the object that has it. */
  owners: ReadonlySet<SchemaNode>;
  /** Names with a prefix, and names of files. Wherever one stands, it can mean nothing else. */
  unique: NameChange[];
}

export function isChange({ from, to }: NameChange): boolean {
  return from !== to;
}

/** Such as `maxItems` or `StatusResult`, which no sentence has as an ordinary word. */
export function isCompound(name: string): boolean {
  return splitWords(name).length > 1;
}

/** The edits that change each name where it stands as a whole word. */
export function findWords(text: string, changes: readonly NameChange[]): TextEdit[] {
  return changes.flatMap(({ from, to }) => {
    if (!text.includes(from)) return [];
    const word = new RegExp(`(?<![\\w$-])${from.replace(/\W/g, "\\$&")}(?![\\w$-])`, "g");
    return [...text.matchAll(word)].map(({ index }) => ({
      start: index,
      end: index + from.length,
      text: to,
    }));
  });
}

/** The same for unique names. One with a slash does not count as part of a longer one. */
export function findUnique(text: string, changes: readonly NameChange[]): TextEdit[] {
  return changes.flatMap((change) =>
    change.from.includes("/")
      ? findRenames(text, change.from, change.to).filter(
          ({ start, end }) => text[start - 1] !== "/" && !/^\/\w/.test(text.slice(end, end + 2)),
        )
      : findWords(text, [change]),
  );
}

/**
 * The name in the code spans of a text. An ordinary word has to be a whole span, or follow a word
 * of the protocol: `response.status` is about something else.
 */
export function findInCodeSpans(text: string, change: NameChange): TextEdit[] {
  if (!text.includes(change.from)) return [];
  return [...text.matchAll(/`[^`\n]+`/g)].flatMap(({ 0: span, index }) =>
    findWords(span, [change])
      .filter(
        ({ start, end }) =>
          span[start - 1] !== "/" &&
          span[end] !== "/" &&
          (isCompound(change.from) ||
            (/(?:^`|\b(?:params|result|data|annotations|\w*[sS]ettings)\.)$/.test(
              span.slice(0, start),
            ) &&
              /^[`.[(:]/.test(span.slice(end)))),
      )
      .map((edit) => shift(edit, index)),
  );
}

export function shift({ start, end, text }: TextEdit, offset: number): TextEdit {
  return { start: start + offset, end: end + offset, text };
}

/** A line that still has an old name, because it is not known to mean the renamed thing. */
export interface Leftover {
  path: string;
  line: number;
}

/** Applies what `find` gives to each of the files that are the author's. */
export type EditFiles = (
  paths: readonly string[],
  find: (text: string, path: string) => TextEdit[],
) => void;

/** One language's code as it was before the schema changed. */
export interface CodeToRename {
  has(path: string): boolean;
  /** The names of the feature's own test and example, without folder and extension. */
  findFileNames(shown: [ShownFeature, ShownFeature]): NameChange[];
  /** Runs after regenerating. `isClear`: nothing else has the old name. */
  rename(
    change: { renaming: Renaming; shown?: [ShownFeature, ShownFeature]; isClear: boolean },
    editFiles: EditFiles,
  ): Leftover[];
}
