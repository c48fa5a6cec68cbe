import { groupBy } from "../../base/group-by.js";
import type { KnownFinding } from "../../project/manifest.js";
import type { FindingData } from "../../report/finding.js";

export interface Baselined {
  /** Those that the baseline does not cover. */
  findings: FindingData[];
  /** How many findings it covers. */
  known: number;
  /** How many of its places have been fixed. */
  fixed: number;
}

/** A finding is known by its rule and the names it quotes, so that lines and files may move. */
export function baselineOf(findings: readonly FindingData[]): KnownFinding[] {
  return [...groupBy(findings, (finding) => keyOf(identify(finding)))]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, group]) => ({
      ...identify(group[0]),
      count: group.reduce((sum, { also = [] }) => sum + 1 + also.length, 0),
    }));
}

/** Where there are more places than the baseline has, all are shown: any may be the new one. */
export function applyBaseline(
  findings: readonly FindingData[],
  baseline: readonly KnownFinding[],
): Baselined {
  const countsOf = (entries: readonly KnownFinding[]) =>
    new Map(entries.map((entry) => [keyOf(entry), entry.count]));
  const [allowed, present] = [countsOf(baseline), countsOf(baselineOf(findings))];
  const shown = findings.flatMap((finding) => {
    const key = keyOf(identify(finding));
    const [limit, count = 0] = [allowed.get(key), present.get(key)];
    if (limit === undefined) return finding;
    if (count <= limit) return [];
    const message = finding.message.amend(({ message, hint }) => ({
      message: `${message} The lint baseline allows this ${limit === 1 ? "once" : `${limit} times`}, and it occurs ${count} times.`,
      hint,
    }));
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

function identify({ rule, message }: FindingData): Omit<KnownFinding, "count"> {
  const about = [...message.text.matchAll(/`([^`]+)`/g)].map(([, name]) => name).join(" ");
  return about ? { rule, about } : { rule };
}

function keyOf({ rule, about = "" }: Omit<KnownFinding, "count">): string {
  return `${rule} ${about}`;
}
