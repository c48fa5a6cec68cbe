import type { Finding } from "../report/finding.js";

/** What an entry of the manifest's `accepted` has to say to cover a finding. */
export interface Acceptable {
  rule: string;
  /** The file, and the pointer or section in it. */
  place: string;
  change: string;
}

export interface Acceptance extends Acceptable {
  reason: string;
}

/** What a draft can move to, so that its breaking changes pass. */
export type VersionChange = "identifier" | "revision" | "protocol revision";

/** A finding, with the entry that would cover it. */
export interface Candidate {
  finding: Finding;
  entry: Acceptable;
  /** Besides accepting it. */
  versionChanges?: VersionChange[];
}

export interface AcceptanceResult<Entry> {
  findings: Finding[];
  /** The entries that cover nothing. */
  stale: Entry[];
}

export function keyOf({ rule, place, change }: Acceptable): string {
  return JSON.stringify([rule, place, change]);
}

/** Turns each error that an entry covers into info. */
export function applyAccepted<Entry extends Acceptance>(
  candidates: readonly Candidate[],
  accepted: readonly Entry[],
): AcceptanceResult<Entry> {
  const reasons = new Map(accepted.map((entry) => [keyOf(entry), entry.reason]));
  const errors = new Map(
    candidates
      .filter(({ finding }) => finding.severity === "error")
      .map(({ entry }) => [keyOf(entry), entry]),
  );
  return {
    findings: candidates.map(({ finding, entry }) => {
      const reason = finding.severity === "error" ? reasons.get(keyOf(entry)) : undefined;
      return reason === undefined ? finding : allowBreak(finding, `Accepted: ${reason}`);
    }),
    stale: accepted.filter((entry) => !errors.has(keyOf(entry))),
  };
}

export function allowBreak({ hint: _hint, ...finding }: Finding, why: string): Finding {
  return { ...finding, severity: "info", message: `${finding.message} ${why}` };
}
