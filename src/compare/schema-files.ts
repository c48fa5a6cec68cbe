import { posix } from "node:path";
import { groupBy } from "../base/group-by.js";
import type { ListedSource } from "../extension/listed-source.js";
import { type FindingData, type Report, SEVERITIES } from "../report/finding.js";
import { defineMessages } from "../report/message.js";

const say = defineMessages({
  fileRemoved: (path: string) => ({
    message: `The schema file \`${path}\` was removed, and peers may rely on what it describes.`,
    hint: "Restore it or, if no peer uses it or another file has it now, accept this.",
  }),
});

export interface SchemaFilePairs {
  /** In the order of the new files. */
  pairs: Array<{ old: ListedSource; now: ListedSource }>;
  removed: ListedSource[];
  added: ListedSource[];
}

/** What a file keeps: all of its path, its text in a rename, its name in a move, or being the only one left. */
const KEYS: Array<(file: ListedSource) => string> = [
  pathOf,
  ({ text }) => text,
  (file) => posix.basename(pathOf(file)),
  () => "",
];

/** Which file of the old schema each file of the new one continues. */
export function pairSchemaFiles(
  old: readonly ListedSource[],
  now: readonly ListedSource[],
): SchemaFilePairs {
  const earlier = new Map<ListedSource, ListedSource>();
  const [removed, added] = [new Set(old), new Set(now)];
  for (const keyOf of KEYS) {
    const candidates = groupBy([...removed], keyOf);
    for (const [key, [file, rival]] of groupBy([...added], keyOf)) {
      const [match, other] = candidates.get(key) ?? [];
      if (!match || other || rival) continue;
      earlier.set(file, match);
      removed.delete(match);
      added.delete(file);
    }
  }
  const pairs = now.flatMap((file) => {
    const match = earlier.get(file);
    return match ? { old: match, now: file } : [];
  });
  return { pairs, removed: [...removed], added: [...added] };
}

export function reportRemovedFile(file: ListedSource): FindingData {
  const path = pathOf(file);
  return {
    rule: "definition-removed",
    severity: "error",
    message: say.fileRemoved(path),
    file: file.name,
    line: 1,
    column: 1,
    change: path,
  };
}

export function isRemovedFile({ rule, pointer }: FindingData): boolean {
  return rule === "definition-removed" && pointer === undefined;
}

/**
 * One report for the files of a schema, by their names. An edit also shows from each file that
 * refers to it, and is reported from the one where it is worst: among equals, its own.
 */
export function joinReports(
  reports: ReadonlyMap<string, Report<FindingData>>,
): Report<FindingData> {
  const [first = { findings: [] }, second] = reports.values();
  if (!second) return first;
  const found = [...reports].flatMap(([from, { findings }]) =>
    findings.map((finding) => ({ from, finding })),
  );
  const editOf = ({ finding: { file, pointer, change, rule } }: (typeof found)[number]) =>
    JSON.stringify([file, pointer, change ?? rule]);
  const rank = ({ from, finding }: (typeof found)[number]) =>
    2 * SEVERITIES.indexOf(finding.severity) + Number(from !== finding.file);
  const findings = [...groupBy(found, editOf).values()].flatMap((group) => {
    const [best] = group.toSorted((a, b) => rank(a) - rank(b));
    return group.filter(({ from }) => from === best?.from).map(({ finding }) => finding);
  });
  const all = [...reports.values()];
  return {
    compared: {
      definitions: all.reduce((sum, each) => sum + (each.compared?.definitions ?? 0), 0),
    },
    findings,
    definitions: all.flatMap(({ definitions = [] }) => definitions),
  };
}

/** Among several files, `#` would not say whose root it is. */
export function withRootNamed(report: Report<FindingData>, root: string): Report<FindingData> {
  const nameOf = (name: string) => (name === "#" ? root : name);
  return {
    ...report,
    findings: report.findings.map((finding) => ({
      ...finding,
      ...(finding.definition && { definition: nameOf(finding.definition) }),
      ...(finding.reaches && { reaches: finding.reaches.map(nameOf) }),
    })),
    definitions: report.definitions?.map((each) => ({ ...each, name: nameOf(each.name) })),
  };
}

function pathOf({ name, listedAs = name }: ListedSource): string {
  return listedAs;
}
