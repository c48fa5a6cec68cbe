import { join } from "node:path";
import { compareEditions } from "../../compare/editions.js";
import { type BaselineOptions, type Comparison, planComparisons } from "../../project/baselines.js";
import type { Edition } from "../../project/editions.js";
import type { AcceptedFinding } from "../../project/manifest.js";
import { DRAFT, type Project, schemaPath, specPath, type Version } from "../../project/project.js";
import type { Finding, Report } from "../../report/finding.js";

export type CheckOptions = BaselineOptions;

export interface Baseline {
  /** Such as "release 2026-03-01" or "main (1a2b3c4)". */
  description: string;
  identifier: string;
  /** The date, if it is a release. */
  release?: Version;
}

/** What an entry of `accepted` has to say to cover a finding. */
export type Acceptable = Pick<AcceptedFinding, "rule" | "place" | "change">;

export interface CheckResult {
  /** File names are relative to the project's root, or of the form `REV:path`. */
  report: Report;
  /** Undefined while there is nothing to compare with. */
  baseline?: Baseline;
  /** Every change from the baseline to the draft, before any is accepted or excused. */
  changes: Finding[];
  /** The errors among `changes`. */
  breaking: Finding[];
  /** One entry for each error of `report`. */
  unaccepted: Acceptable[];
  /** With `baseline`, the options that `printReport` needs. */
  note?: string;
  pathInWorkingTree(name: string): string | undefined;
}

/** A finding, and the version under whose path it is accepted. */
type Judged = [finding: Finding, version: Version];

/** Compares the draft with its baseline, and each frozen release with what git has of it. */
export async function checkProject(
  project: Project,
  options: CheckOptions = {},
): Promise<CheckResult> {
  const { draft, freshReleases, frozenReleases, past } = planComparisons(project, options);
  const { findings: changes, definitions } = draft
    ? await compareEditions(draft.old, draft.now)
    : { findings: [], definitions: undefined };

  const judged = draft ? judge(changes, draft) : [];
  for (const release of freshReleases) {
    judged.push(...judge((await compareEditions(release.old, release.now)).findings, release));
  }
  for (const { old, now } of frozenReleases) {
    const edits = now?.identifier === old.identifier ? await compareEditions(old, now) : undefined;
    const findings = [...findLosses(project, old, now), ...(edits?.findings ?? [])];
    judged.push(...findings.map((finding): Judged => [protectRelease(finding), old.version]));
  }

  const { findings, unaccepted } = await applyAccepted(project, judged);
  const prefix = past && `${past.commit.name}:`;
  return {
    report: definitions ? { findings, definitions } : { findings },
    baseline: draft && {
      description: draft.description,
      identifier: draft.old.identifier,
      release: draft.old.version === DRAFT ? undefined : draft.old.version,
    },
    changes,
    breaking: changes.filter(({ severity }) => severity === "error"),
    unaccepted,
    note: noteOn(project, draft, freshReleases),
    pathInWorkingTree: (name) =>
      past && prefix && name.startsWith(prefix)
        ? join(past.commit.repository.root, name.slice(prefix.length))
        : undefined,
  };
}

/** A fresh release was the draft a moment ago, so what was accepted for the draft covers it. */
function judge(findings: readonly Finding[], { now, hasNewIdentifier }: Comparison): Judged[] {
  return findings.map((finding) => [
    hasNewIdentifier && finding.severity === "error"
      ? excuse(finding, `Allowed under the new identifier \`${now.identifier}\`.`)
      : finding,
    DRAFT,
  ]);
}

function excuse({ hint: _hint, ...finding }: Finding, why: string): Finding {
  return { ...finding, severity: "info", message: `${finding.message} ${why}` };
}

function protectRelease(finding: Finding): Finding {
  const hint = "Restore the release, which peers rely on, and make the change in the draft.";
  return finding.severity === "error" ? { ...finding, hint } : finding;
}

function findLosses({ manifest }: Project, old: Edition, now: Edition | undefined): Finding[] {
  const loss = (file: string, change: string, message: string): Finding[] => [
    { rule: "release-removed", severity: "error", message, file, line: 1, column: 1, change },
  ];
  const [spec, schema] = [specPath(manifest, old.version), schemaPath(old.version)];
  const release = `release ${old.version}`;
  if (!now) return loss(schema, "release", `The frozen ${release} was deleted.`);
  if (old.schema && !now.schema)
    return loss(schema, "schema", `The schema of ${release} was deleted.`);
  if (old.spec && !now.spec) return loss(spec, "spec", `The spec of ${release} was deleted.`);
  if (old.identifier === now.identifier) return [];
  const message = `The identifier of ${release} changed from \`${old.identifier}\` to \`${now.identifier}\`.`;
  return loss(spec, now.identifier, message);
}

async function applyAccepted(project: Project, judged: readonly Judged[]) {
  const keyOf = ({ rule, place, change }: Acceptable) => JSON.stringify([rule, place, change]);
  const accepted = project.manifest.accepted ?? [];
  const reasons = new Map(accepted.map((entry) => [keyOf(entry), entry.reason]));
  const used = new Set<string>();
  const unaccepted = new Map<string, Acceptable>();
  const findings = judged.map(([finding, version]) => {
    if (finding.severity !== "error") return finding;
    const place = placeOf(project, finding, version);
    const entry = { rule: finding.rule, place, change: finding.change ?? "" };
    const key = keyOf(entry);
    const reason = reasons.get(key);
    if (reason === undefined) unaccepted.set(key, entry);
    else used.add(key);
    return reason === undefined ? finding : excuse(finding, `Accepted: ${reason}`);
  });
  const stale = accepted.filter((entry) => !used.has(keyOf(entry)));
  if (stale.length > 0) {
    findings.push(...(await import("../../project/accepted.js")).reportStale(project, stale));
  }
  return { findings, unaccepted: [...unaccepted.values()] };
}

function placeOf({ manifest }: Project, finding: Finding, version: Version): string {
  const file = finding.file?.endsWith(".md") ? specPath(manifest, version) : schemaPath(version);
  const within = finding.pointer ?? finding.section;
  return within === undefined ? file : `${file}#${within}`;
}

function noteOn(
  { manifest }: Project,
  draft: Comparison | undefined,
  fresh: readonly Comparison[],
): string | undefined {
  if (!draft) return "Nothing to compare yet: the project has no release and no commit.";
  const { old, now, hasNewIdentifier } = draft;
  const move = `The identifier moved from \`${old.identifier}\` to \`${now.identifier}\``;
  const notes = [
    old.identifier !== now.identifier &&
      (hasNewIdentifier
        ? `${move}, so breaking changes pass.`
        : `${move}, which is not new, so breaking changes fail.`),
    now.identifier !== manifest.identifier &&
      `The manifest has \`${manifest.identifier}\` but the spec still has \`${now.identifier}\`, so breaking changes fail. Restore the manifest and let \`bump\` move both.`,
    !old.schema && "The baseline has no schema.",
    !old.spec && "The baseline has no spec.",
    ...fresh.map(
      (release) =>
        `Release ${release.now.version} is new, and was compared with ${release.description}.`,
    ),
  ];
  return notes.filter(Boolean).join(" ") || undefined;
}
