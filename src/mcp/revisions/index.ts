import { revision as newest } from "./2026-07-28.js";
import type { Revision } from "./revision.js";

export const NEWEST_REVISION: Revision = newest;

export const REVISION_DATE = /^\d{4}-\d\d-\d\d$/;

/** The newest first, as every list of revisions is. */
export const REVISIONS: readonly Revision[] = historyOf(newest);

/** Those that `verify` can speak, and that a new project claims. */
export const SUPPORTED_REVISIONS: readonly Revision[] = REVISIONS.filter(({ shapes }) => shapes);

function historyOf(revision: Revision | undefined): Revision[] {
  return revision ? [revision, ...historyOf(revision.previous)] : [];
}

export function findRevision(date: string): Revision | undefined {
  return REVISIONS.find((revision) => revision.date === date);
}

/** For a date that is given as a protocol revision. One that is not known is read as the newest. */
export function revisionOf(date: string): Revision {
  return findRevision(date) ?? { ...newest, date, readAs: newest.date, previous: newest };
}

/** The revisions whose dates a text has. An unknown date counts only if its document claims it. */
export function revisionsNamedIn(text: string, claimed: readonly Revision[] = []): Revision[] {
  const dates: string[] = text.match(/\b\d{4}-\d\d-\d\d\b/g) ?? [];
  const unknown = claimed.filter(({ readAs }) => readAs);
  return [...unknown, ...REVISIONS].filter(({ date }) => dates.includes(date));
}

/** The revision since which all have something that the newest has. */
export function revisionSince(has: (revision: Revision) => unknown): Revision {
  return REVISIONS.find(({ previous }) => !previous || !has(previous)) as Revision;
}

export function newestFirst(a: Revision, b: Revision): number {
  return Number(a.date < b.date) - Number(a.date > b.date);
}

export function datesOf(revisions: readonly Revision[]): string[] {
  return revisions.map(({ date }) => date);
}
