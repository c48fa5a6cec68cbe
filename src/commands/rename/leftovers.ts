import type { Edits } from "../../base/edits.js";
import { ifReadable } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { locateIn } from "../../base/positions.js";
import { findWords, isChange, type Leftover, type Renaming } from "../../emit/renaming.js";
import { spanAround } from "../../markdown/offset-map.js";
import { parseOutline } from "../../markdown/parse.js";
import { isSpecPath } from "../../project/spec-paths.js";
import type { Bearers } from "./own-sections.js";

/** Where the author's documents and data still have an old name. `typed` has the schema and the checks. */
export function findLeftovers(
  edits: Edits,
  paths: readonly string[],
  typed: Iterable<string>,
  { name, definitions }: Renaming,
  { isClear }: Bearers,
): Leftover[] {
  const changes = [name, ...definitions].filter(isChange);
  // Where something else has the name too, what is left in steps and examples is that other thing.
  const documents = isClear ? [...paths, ...typed] : paths.filter(isSpecPath);
  return documents.flatMap((path) => {
    if (/^LICEN[CS]E/i.test(path)) return [];
    const [text = ""] = ifReadable(() => edits.readIfPresent(path));
    const found = findWords(text, changes);
    if (found.length === 0) return [];
    const { regions = [], literals = [] } = isSpecPath(path) ? parseOutline(text) : {};
    const locate = locateIn(text);
    return found.flatMap(({ start }) =>
      spanAround(regions, start) || (!isClear && spanAround(literals, start))
        ? []
        : { path, line: locate(start).line },
    );
  });
}

export function describeLeftovers(leftovers: readonly Leftover[], oldName: string): string[] {
  if (leftovers.length === 0) return [];
  const places = [...groupBy(leftovers, ({ path }) => path)].map(([path, own]) => {
    const lines = [...new Set(own.map(({ line }) => line))].sort((a, b) => a - b);
    return `  ${path}:${lines.join(", ")}`;
  });
  return [`These lines still have ${oldName}, which may mean something else there:`, ...places];
}
