import type { Statement } from "../../extension/requirements/statement.js";
import type { SpecFile } from "../../extension/spec.js";
import type { Cause } from "../requirements/causes.js";
import type { Change } from "../requirements/changes.js";
import { changedAmong, type Format1Entry, findAccepted } from "./digests.js";
import { readFormat1Requirements } from "./spec.js";

/**
 * Gives the entries of format 1 that together cover one of today's findings, and none unless they
 * cover all of its errors. Format 1 knew only the main file of a spec.
 */
export function coverWith<Entry extends Format1Entry>(
  entries: readonly Entry[],
  old: SpecFile,
  now: SpecFile,
): (cause: Cause) => Entry[] {
  const [before, after] = [
    readFormat1Requirements(old.document),
    readFormat1Requirements(now.document),
  ];
  const accepted = [...findAccepted(entries, before, after)];
  const changed = new Set([...changedAmong(before, after), ...changedAmong(after, before)]);

  /** Undefined if the statement holds a change that was not accepted. */
  const entriesAbout = (statement: Statement | undefined): Entry[] | undefined => {
    if (!statement) return [];
    const { file, start, end, leadIn } = statement;
    const within = (file === old ? before : file === now ? after : []).filter(
      ({ offset }) => offset >= start && offset < end,
    );
    const about = accepted.filter(([, members]) => members.some((each) => within.includes(each)));
    const isOpen = within.some(
      (each) =>
        each.level === "must" &&
        changed.has(each) &&
        !about.some(([, members]) => members.includes(each)),
    );
    if (isOpen) return undefined;
    return about.length > 0 ? about.map(([entry]) => entry) : entriesAbout(leadIn);
  };
  const entriesFor = ({ old: was, now: is }: Change): Entry[] | undefined => {
    const [ofOld, ofNew] = [entriesAbout(was), entriesAbout(is)];
    // An accepted removal does not cover a weaker requirement that later took its place.
    const isHalfCovered =
      was?.force && is?.force && !was.isIntroduced && ofOld?.length && ofNew?.length === 0;
    return ofOld && ofNew && !isHalfCovered ? [...ofOld, ...ofNew] : undefined;
  };

  return ({ changes, replacement }) => {
    const errors = changes.filter(({ severity }) => severity === "error");
    // Format 1 did not read prose, which only repeats a change if it has the same cause.
    const binding = errors.filter((change) => change.old?.force ?? change.now?.force);
    const covers = (binding.length > 0 ? binding : errors).map(entriesFor);
    // One replacement is one edit, also in the places that format 1 did not read.
    const isCovered = covers.every((each) => each && (each.length > 0 || replacement));
    return isCovered ? [...new Set(covers.flatMap((each) => each ?? []))] : [];
  };
}
