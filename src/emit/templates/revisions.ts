import type { Extension } from "../../extension/extension.js";
import { datesOf, NEWEST_REVISION, SUPPORTED_REVISIONS } from "../../mcp/revisions/index.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { listOf } from "../../schema/values.js";

/** The revision that new examples in a spec show: the newest that it claims. */
export function shownRevisionOf({ supportedRevisions }: Extension): Revision {
  return supportedRevisions[0] ?? NEWEST_REVISION;
}

/** `revisions` in every template: the dates of the claimed ones, by what they have. A list can be empty. */
export function revisionValues(claimed = SUPPORTED_REVISIONS) {
  // A row that named an unknown date would take it from all rows that do not.
  const having = (has: (revision: Revision) => boolean) => [
    ...new Set(claimed.filter(has).map(({ date, readAs }) => readAs ?? date)),
  ];
  const withHandshake = having(({ hasHandshake }) => hasHandshake);
  const withoutHandshake = having(({ hasHandshake }) => !hasHandshake);
  const withTasks = having(({ hasTasksExtension }) => hasTasksExtension);
  return {
    all: datesOf(claimed),
    newest: claimed[0]?.date,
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

export type RevisionValues = ReturnType<typeof revisionValues>;

/** Each takes a list of dates. `quote=` puts a mark around each. */
export const REVISION_HELPERS = {
  commaList: (dates: string[], { hash }: Options) => quoted(dates, hash).join(", "),
  andList: (dates: string[], { hash }: Options) => listOf(quoted(dates, hash), "and"),
  /** The noun, in the plural if need be, and the dates. */
  counted: (noun: string, dates: string[]) =>
    `${noun}${dates.length > 1 ? "s" : ""} ${listOf(dates, "and")}`,
  /** For a sentence that follows one which has named the oldest of them. */
  thatRevision: (dates: string[]) =>
    `that protocol version${dates.length > 1 ? " and later ones" : ""}`,
};

interface Options {
  hash: { quote?: string };
}

function quoted(dates: string[], { quote = "" }: Options["hash"]): string[] {
  return dates.map((date) => quote + date + quote);
}
