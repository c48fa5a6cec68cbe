import { applyAccepted } from "../../compare/accepted.js";
import type { BaselineOptions } from "../../project/baselines.js";
import { knowsStart, requireBeforeWork } from "../../project/git/starting-point.js";
import { findStart } from "../../project/history.js";
import { isDate } from "../../project/layout.js";
import { oneProjectOf, projectsOf, releaseDates, type Workspace } from "../../project/project.js";
import type { Compared } from "../../report/finding.js";
import { wordFinding } from "../../report/finding.js";
import { joinSummaries, summarize } from "../../report/summary.js";
import { type CheckResult, checkProject, isMeantFor, type Outcome, reportStale } from "./check.js";
import { findRemovedExtensions, findUnlistedSpecs } from "./coverage.js";
import { withIds } from "./ids.js";

export interface WorkspaceOptions extends BaselineOptions {
  /** The name or identifier of the only extension to check. */
  extension?: string;
}

export async function checkWorkspace(
  workspace: Workspace,
  options: WorkspaceOptions,
): Promise<Outcome> {
  const { extension, against = "", base, ci = {} } = options;
  const named = base !== undefined && knowsStart(ci) && findStart(workspace.root, base, ci);
  if (named) requireBeforeWork(named, ci);
  if (!workspace.acceptedRemovals || extension !== undefined) {
    return checkProject(oneProjectOf(workspace, extension), options);
  }
  const all = projectsOf(workspace);
  // Extensions are released on their own, so a date stands for those that have that release.
  const released = all.filter((project) => releaseDates(project).includes(against));
  const results: Array<CheckResult & { name: string }> = [];
  for (const project of released.length > 0 ? released : all) {
    results.push({ ...(await checkProject(project, options)), name: project.manifest.name });
  }
  const removals = isDate(against) ? undefined : checkRemovals(workspace, options);
  const unlisted = findUnlistedSpecs(workspace).join(", ");
  const notes = [
    describeEach(results, ({ note }) => note, " "),
    unlisted && `Not checked, because no extension in the manifest has it: ${unlisted}.`,
  ];
  return {
    report: {
      ...(results.length === 1 && results[0]?.report),
      summary: joinSummaries([
        ...results.flatMap(({ report }) => report.summary ?? []),
        summarize(removals?.findings ?? []) ?? {},
      ]),
      compared: sum(results.flatMap(({ report }) => report.compared ?? [])),
      findings: [
        ...results.flatMap(({ report }) => report.findings),
        ...(removals?.findings.map(wordFinding) ?? []),
      ],
    },
    baseline: describeEach(results, ({ baseline }) => baseline, "; "),
    unaccepted: [...results, removals].flatMap((each) => each?.unaccepted ?? []),
    note: notes.filter(Boolean).join(" ") || undefined,
    pathInWorkingTree: (name) => results.map((each) => each.pathInWorkingTree(name)).find(Boolean),
  };
}

function checkRemovals(workspace: Workspace, { against, base, ci = {} }: BaselineOptions) {
  const start = findStart(workspace.root, against ?? base, ci);
  const candidates = start ? findRemovedExtensions(workspace, start) : [];
  const { root, acceptedRemovals: accepted = [] } = workspace;
  const applied = applyAccepted(candidates, accepted);
  const { findings, unaccepted } = withIds(applied.findings, candidates, ["accepted"]);
  const stale = applied.stale
    .filter((entry) => isMeantFor({ against, base }, entry))
    .map((entry) => accepted.indexOf(entry));
  return {
    findings: [...findings, ...reportStale(root, ["accepted"], accepted, stale)],
    unaccepted,
  };
}

/** What holds for every extension is said once, and without names. */
function describeEach<Result extends { name: string }>(
  results: readonly Result[],
  textOf: (result: Result) => string | undefined,
  separator: string,
): string | undefined {
  const texts = new Set(results.map(textOf));
  if (texts.size <= 1) return [...texts][0];
  return results
    .flatMap((each) => (textOf(each) ? `${each.name}: ${textOf(each)}` : []))
    .join(separator);
}

function sum(counts: readonly Compared[]): Compared | undefined {
  if (counts.length === 0) return undefined;
  const total: Record<string, number> = {};
  for (const [key, count] of counts.flatMap(Object.entries))
    total[key] = (total[key] ?? 0) + (count ?? 0);
  return total;
}
