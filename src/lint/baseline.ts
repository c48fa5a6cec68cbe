import { groupBy } from "../base/group-by.js";
import type { FindingData } from "../report/finding.js";

/** Which findings an entry stands for. It has no words and no place, so both may change. */
export type FindingIdentity = {
  rule: string;
  kind?: string;
  /** The subject of the message. An entry of format 2 has one string, and no kind. */
  about?: string[] | string;
};

export type BaselineEntry = FindingIdentity & { count: number };

export interface Baselined {
  /** Those that the baseline does not cover. */
  findings: FindingData[];
  /** How many findings it covers. */
  known: number;
  /** How many of its places have been fixed. */
  fixed: number;
}

export type Identify = (finding: FindingData) => FindingIdentity;

export function identityOf({ rule, message: { kind, subject } }: FindingData): FindingIdentity {
  return subject.length > 0 ? { rule, kind, about: subject } : { rule, kind };
}

export function baselineOf(
  findings: readonly FindingData[],
  identify: Identify = identityOf,
): BaselineEntry[] {
  return mergeEntries(
    findings.map((finding) => ({ ...identify(finding), count: 1 + (finding.also?.length ?? 0) })),
  );
}

/** One entry for each identity, in an order that keeps the manifest's diffs small. */
export function mergeEntries(entries: readonly BaselineEntry[]): BaselineEntry[] {
  return [...groupBy(entries, keyOf)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, group]) => ({ ...group[0], count: group.reduce((sum, { count }) => sum + count, 0) }));
}

/** Where there are more places than the baseline has, all are shown: any may be the new one. */
export function applyBaseline(
  findings: readonly FindingData[],
  baseline: readonly BaselineEntry[],
  identify: Identify = identityOf,
): Baselined {
  const [allowed, present] = [countsOf(baseline), countsOf(baselineOf(findings, identify))];
  const shown = findings.flatMap((finding) => {
    const key = keyOf(identify(finding));
    const [limit, count = 0] = [allowed.get(key), present.get(key)];
    if (limit === undefined) return finding;
    if (count <= limit) return [];
    const message = finding.message.followedBy(
      `The lint baseline allows this ${limit === 1 ? "once" : `${limit} times`}, and it occurs ${count} times.`,
    );
    return { ...finding, message };
  });
  return {
    findings: shown,
    known: findings.length - shown.length,
    fixed: [...allowed].reduce(
      (sum, [key, limit]) => sum + Math.max(0, limit - (present.get(key) ?? 0)),
      0,
    ),
  };
}

export function countsOf(entries: readonly BaselineEntry[]): Map<string, number> {
  return new Map(entries.map((entry) => [keyOf(entry), entry.count]));
}

export function keyOf({ rule, kind, about = [] }: FindingIdentity): string {
  return JSON.stringify([rule, kind, about]);
}
