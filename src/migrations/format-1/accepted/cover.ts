import type { Source } from "../../../base/source.js";
import type { Acceptable } from "../../../compare/accepted.js";
import { type ChangeText, isPassage, type Passage } from "../../../report/change-text.js";
import { changedAmong, findAccepted } from "./digests.js";
import type { Format1Requirement } from "./prose.js";
import { readRequirements } from "./spec.js";

type Side = "old" | "new";

interface Reading {
  passage: Passage;
  held: Format1Requirement[];
}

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
  const entriesAbout = (requirement: Format1Requirement): Entry[] =>
    accepted.flatMap(([entry, members]) => (members.includes(requirement) ? [entry] : []));
  const isOpen = (requirement: Format1Requirement) => entriesAbout(requirement).length === 0;
  const changed = new Set([...changedAmong(before, after), ...changedAmong(after, before)]);

  /** What version 0.1.0 read in the passage and, until an entry is about it, in its lead-ins. */
  const read = ({ span, leadIn }: Passage, side: Side): Format1Requirement[] => {
    const { source, all } = sides[side];
    if (span?.file !== source.name) return [];
    const within = all.filter(({ offset }) => offset >= span.start && offset < span.end);
    return !within.every(isOpen) || !leadIn ? within : [...within, ...read(leadIn, side)];
  };

  return (text) => {
    const passagesIn = (side: Side) =>
      text[side].filter(isPassage).map((passage) => ({ passage, held: read(passage, side) }));
    const [was, is] = [passagesIn("old"), passagesIn("new")];
    const covering = [
      ...new Set([...was, ...is].flatMap(({ held }) => held.flatMap(entriesAbout))),
    ];
    // An accepted removal does not cover a weaker requirement that later took its place.
    const bindsNow = covering.every(({ rule }) => rule === "requirement-removed")
      ? () => true
      : isMust;
    const isUnaccepted = (here: Reading[], there: Reading[], binds: typeof isMust) =>
      here.some(({ passage, held }) => {
        if (held.some((each) => isMust(each) && changed.has(each) && isOpen(each))) return true;
        // A finding also has the passages around its edit, whose own words have stayed.
        const hasStayed = there.some((other) => other.passage.text.startsWith(passage.text));
        return held.some(binds) && held.every(isOpen) && !hasStayed;
      });
    return isUnaccepted(was, is, isMust) || isUnaccepted(is, was, bindsNow) ? [] : covering;
  };
}

function isMust({ level }: Format1Requirement): boolean {
  return level === "must";
}
