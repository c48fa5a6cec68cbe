import type { Source } from "../../../base/source.js";
import type { Acceptable } from "../../../compare/accepted.js";
import { type ChangeText, isPassage, type Passage } from "../../../report/change-text.js";
import { changedAmong, findAccepted } from "./digests.js";
import { readRequirements } from "./spec.js";

/**
 * Gives the entries that together cover one of today's findings, and none unless they cover all of
 * it. Version 0.1.0 knew only the main file of a spec.
 */
export function coverWith<Entry extends Acceptable>(
  entries: readonly Entry[],
  old: Source,
  now: Source,
): (text: ChangeText) => Entry[] {
  const [before, after] = [readRequirements(old), readRequirements(now)];
  const sides = { old: { source: old, all: before }, new: { source: now, all: after } };
  const accepted = [...findAccepted(entries, before, after)];
  const changed = new Set([...changedAmong(before, after), ...changedAmong(after, before)]);

  /** Undefined if the passage holds a change that was not accepted. */
  const entriesAbout = ({ span, leadIn }: Passage, side: "old" | "new"): Entry[] | undefined => {
    const { source, all } = sides[side];
    if (span?.file !== source.name) return [];
    const within = all.filter(({ offset }) => offset >= span.start && offset < span.end);
    const about = accepted.filter(([, members]) => members.some((each) => within.includes(each)));
    const isOpen = within.some(
      (each) => changed.has(each) && !about.some(([, members]) => members.includes(each)),
    );
    if (isOpen) return undefined;
    if (about.length > 0) return about.map(([entry]) => entry);
    return leadIn ? entriesAbout(leadIn, side) : [];
  };

  return (text) => {
    const covers = (["old", "new"] as const).flatMap((side) =>
      text[side].filter(isPassage).map((passage) => entriesAbout(passage, side)),
    );
    return covers.includes(undefined) ? [] : [...new Set(covers.flatMap((each) => each ?? []))];
  };
}
