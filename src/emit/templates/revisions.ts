import type { Extension } from "../../extension/extension.js";
import { datesOf, NEWEST_REVISION, SUPPORTED_REVISIONS } from "../../mcp/revisions/index.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { listOf } from "../../schema/values.js";

/** The revision that new examples in a spec show: the newest that it claims without a handshake. */
export function shownRevisionOf({ revisions }: Extension): Revision {
  return revisions.find(({ hasHandshake }) => !hasHandshake) ?? NEWEST_REVISION;
}

/** `revisions` in every template: the dates of those that a new project claims, by what they have. */
export function revisionValues(shown = NEWEST_REVISION) {
  const having = (has: (revision: Revision) => boolean) => datesOf(SUPPORTED_REVISIONS.filter(has));
  const withHandshake = having(({ hasHandshake }) => hasHandshake);
  const withoutHandshake = having(({ hasHandshake }) => !hasHandshake);
  const withTasks = having(({ hasTasksExtension }) => hasTasksExtension);
  return {
    all: datesOf(SUPPORTED_REVISIONS),
    newest: shown.date,
    withHandshake,
    lastWithHandshake: withHandshake[0],
    withoutHandshake,
    firstWithoutHandshake: withoutHandshake.at(-1),
    olderWithoutHandshake: withoutHandshake.slice(1),
    withTasks,
    firstWithTasks: withTasks.at(-1),
    withoutTasks: having(({ hasTasksExtension }) => !hasTasksExtension),
  };
}

/** Each takes a list of dates. `quote=` puts a mark around each. */
export const REVISION_HELPERS = {
  commaList: (dates: string[], { hash }: Options) => quoted(dates, hash).join(", "),
  andList: (dates: string[], { hash }: Options) => listOf(quoted(dates, hash), "and"),
  /** The noun, in the plural if need be, and the dates. */
  counted: (noun: string, dates: string[]) =>
    `${noun}${dates.length > 1 ? "s" : ""} ${listOf(dates, "and")}`,
  /** For a sentence that follows one which has named the oldest of them. */
  thatRevision: (dates: string[]) => `that revision${dates.length > 1 ? " and later ones" : ""}`,
};

interface Options {
  hash: { quote?: string };
}

function quoted(dates: string[], { quote = "" }: Options["hash"]): string[] {
  return dates.map((date) => quote + date + quote);
}
