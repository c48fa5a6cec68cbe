import { groupBy } from "../base/group-by.js";
import type { ChangeText } from "../report/change-text.js";
import type { FindingData } from "../report/finding.js";
import { digestOfText, type StoredText, storedTextOf } from "./change-text.js";
import { findSameChanges } from "./same-change.js";

/** What an entry of the manifest's `accepted` says about a finding. */
export interface Acceptable extends Partial<StoredText> {
  rule: string;
  /** The file, and the pointer or section in it. */
  place: string;
  /** Names a change that has no text, such as the deletion of a release. */
  change?: string;
}

export interface Acceptance extends Acceptable {
  reason: string;
}

/** Why the finding with this rule and `change` was accepted. */
export type AcceptedReason = Pick<FindingData, "rule" | "change"> & { reason: string };

/** What a draft can move to, so that its breaking changes pass. */
export type VersionChange = "identifier" | "revision" | "protocol revision";

/** A finding, with the entry that would cover it. */
export interface Candidate {
  finding: FindingData;
  entry: Acceptable;
  /** What the entry's text was made from. */
  text?: ChangeText;
  /** Besides accepting it. */
  versionChanges?: VersionChange[];
  /** The finding that reports this edit. This one is only there for the manifest's entries. */
  restates?: FindingData;
}

export interface AcceptanceResult<Entry> {
  findings: FindingData[];
  /** The entries that cover no error. */
  stale: Entry[];
}

/** `file` is the path by which the manifest knows the finding's file. */
export function candidateIn(file: string, { readChange, ...finding }: FindingData): Candidate {
  const within = finding.pointer ?? finding.section;
  const place = within === undefined ? file : `${file}#${within}`;
  const text = readChange?.();
  const change = text ? storedTextOf(text) : { change: finding.change ?? "" };
  return { finding, entry: { rule: finding.rule, place, ...change }, text };
}

export function hasText(entry: Acceptable): boolean {
  return entry.old !== undefined || entry.new !== undefined;
}

export function keyOf(entry: Acceptable): string {
  return JSON.stringify([
    entry.rule,
    entry.place,
    hasText(entry) ? digestOfText(entry) : entry.change,
  ]);
}

export function fileOf({ place }: Acceptable): string {
  return place.replace(/#.*/s, "");
}

/**
 * For each candidate, the entries that cover it. An entry that was written for one of them covers
 * no other. The rest count by their text alone, as rules and findings change between versions.
 */
export function findCovering<Entry extends Acceptable>(
  candidates: readonly Candidate[],
  accepted: readonly Entry[],
): Entry[][] {
  const byKey = groupBy(accepted, keyOf);
  const covering = candidates.map(({ entry }): Entry[] => byKey.get(keyOf(entry)) ?? []);
  const exact = new Set(covering.flat());
  const others = accepted.filter((entry) => hasText(entry) && !exact.has(entry));
  for (const [file, entries] of groupBy(others, fileOf)) {
    const inFile = [...candidates.entries()].filter(([, { entry }]) => fileOf(entry) === file);
    const same = findSameChanges(
      entries,
      inFile.map(([, { entry }]) => entry),
    );
    inFile.forEach(([index], at) => {
      if (covering[index]?.length === 0) covering[index] = same[at] ?? [];
    });
  }
  return covering;
}

/** Turns each error that entries cover into info. */
export function applyAccepted<Entry extends Acceptance>(
  candidates: readonly Candidate[],
  accepted: readonly Entry[],
  covering: readonly Entry[][] = findCovering(candidates, accepted),
): AcceptanceResult<Entry> {
  const used = new Set<Entry>();
  const findings = candidates.map(({ finding }, index) => {
    const entries = (finding.severity === "error" && covering[index]) || [];
    for (const entry of entries) used.add(entry);
    return entries.length > 0 ? allowBreak(finding, `Accepted: ${reasonOf(entries)}`) : finding;
  });
  return { findings, stale: accepted.filter((entry) => !used.has(entry)) };
}

export function reasonOf(entries: readonly Acceptance[]): string {
  return [...new Set(entries.map(({ reason }) => reason))].join(" ");
}

export function allowBreak(finding: FindingData, why: string): FindingData {
  return {
    ...finding,
    severity: "info",
    isAllowed: true,
    message: finding.message.followedBy(why).withHint(undefined),
  };
}
