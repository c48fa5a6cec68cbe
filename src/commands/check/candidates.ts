import { type Candidate, candidateIn } from "../../compare/accepted.js";
import { areIdentical, compareEditions } from "../../compare/editions.js";
import { Extension } from "../../extension/extension.js";
import type { Comparison, ComparisonPlan } from "../../project/baselines.js";
import type { Edition } from "../../project/editions.js";
import { DRAFT, layoutOf, type Version } from "../../project/layout.js";
import type { Layout, Manifest } from "../../project/manifest.js";
import { isSpecPath } from "../../project/spec-paths.js";
import { MIGRATION_TITLE, migratesFrom } from "../../project/used-identifiers.js";
import type { FindingData, Report } from "../../report/finding.js";
import { defineMessages, type FindingMessage } from "../../report/message.js";
import { findLostExamples } from "./frozen-examples.js";
import { knownPathOf } from "./known-path.js";
import { applyLifecycle } from "./lifecycle.js";
import { findRestatements, withRestatements } from "./restatements.js";
import { readRewordings } from "./rewordings.js";
import { hasFreeProse, warnOfProse } from "./unpublished.js";

const say = defineMessages({
  releaseDeleted: (version: string) => `The frozen release ${version} was deleted.`,
  partDeleted: (version: string, part: "schema" | "spec") =>
    `The ${part} of release ${version} was deleted.`,
  identifierChanged: (version: string, from: string, to: string) =>
    `The identifier of release ${version} changed from \`${from}\` to \`${to}\`.`,
  identifierReplaced: (from: string, to: string) => ({
    message: `The released identifier \`${from}\` was replaced by \`${to}\`, and the spec has no section on the move. No peer of the release will negotiate the extension.`,
    hint: `Restore it, and let \`bump --to ${to}\` make the move. Or add a section with the title "${MIGRATION_TITLE} \`${from}\`".`,
  }),
});

export interface Comparisons {
  /** From the baseline to the draft, before any finding is accepted or allowed. */
  draft: Report<FindingData>;
  /** The findings of every comparison in the plan. */
  candidates: Candidate[];
  /** Says which version change the draft has taken, or why one does not count. */
  note?: string;
}

export async function runComparisons(
  manifest: Manifest,
  plan: ComparisonPlan,
): Promise<Comparisons> {
  const { draft, freshReleases, frozenReleases, past } = plan;
  const compare = (from: Edition, to: Edition) => {
    const [{ extension: old }, { extension: now, version }] = [from, to];
    // An adopted extension may have a draft of its schema, and its spec in releases only.
    const earlier =
      version === DRAFT && !now.files.spec
        ? new Extension({ ...old.files, spec: undefined }, { identifier: old.identifier })
        : old;
    return compareEditions(earlier, now, {
      readRewordings: () => readRewordings(from, to),
      peersIgnoreUnknownKeys: manifest.peersIgnoreUnknownKeys,
    });
  };
  const candidates: Candidate[] = [];
  const add = (findings: FindingData[], version: Version, editions: Array<Edition | undefined>) => {
    const layout = layoutOf(manifest, version);
    for (const finding of findings) candidates.push(candidateOf(finding, layout, editions));
  };

  const judge = async (comparison: Comparison) => {
    const { old, now } = comparison;
    const report = await compare(old, now);
    const restatements = findRestatements(report.findings, now.extension);
    const { findings, changes, versionChanges, revisionError, note } = applyLifecycle(
      report.findings.map((finding) => withRestatements(finding, restatements)),
      comparison,
      manifest,
      past,
    );
    const layout = layoutOf(manifest, DRAFT);
    const judged = hasFreeProse(comparison, manifest, plan) ? findings.map(warnOfProse) : findings;
    const causes = new Map([...restatements].map(([{ change }, cause]) => [change, cause]));
    for (const finding of [...judged, ...findReplacedIdentifier(comparison)]) {
      const restates = causes.get(finding.change);
      candidates.push({ ...candidateOf(finding, layout, [old, now]), versionChanges, restates });
    }
    if (revisionError) candidates.push(revisionError);
    return {
      draft: { ...report, findings: changes.filter(({ change }) => !causes.has(change)) },
      note,
    };
  };

  const ofDraft = draft ? await judge(draft) : { draft: { findings: [] } };
  // A fresh release was the draft a moment ago, so what was accepted for the draft covers it.
  for (const release of freshReleases) await judge(release);
  for (const { old, now } of frozenReleases) {
    if (now) add(findLostExamples(old, now).map(protectRelease), old.version, [old, now]);
    if (now && areIdentical(old.extension, now.extension)) continue;
    const isSameExtension = now?.extension.identifier === old.extension.identifier;
    const found = isSameExtension ? (await compare(old, now)).findings : [];
    // A spec that is gone is one loss, and not one for each of its requirements.
    const edits = found.filter(({ file = "" }) => now?.extension.files.spec || !isSpecPath(file));
    add([...findLosses(old, now), ...edits].map(protectRelease), old.version, [old, now]);
  }
  return { ...ofDraft, candidates };
}

/** Its place is the file in `layout` that matches the one it names in either of `editions`. */
function candidateOf(
  finding: FindingData,
  layout: Layout,
  editions: Array<Edition | undefined>,
): Candidate {
  const newestFirst = editions.flatMap((edition) => edition ?? []).reverse();
  return candidateIn(knownPathOf(finding.file ?? "", layout, newestFirst), finding);
}

/** A new identifier lets every break pass, so one that came by search and replace has to show. */
function findReplacedIdentifier({ old, now, earlier }: Comparison): FindingData[] {
  const [from, to] = [old.extension.identifier, now.extension.identifier];
  const file = now.extension.files.spec?.[0]?.name;
  if (from === to || file === undefined || migratesFrom(now.extension, from)) return [];
  const isReleased = [old, ...earlier].some(
    ({ version, extension }) => version !== DRAFT && extension.identifier === from,
  );
  if (!isReleased) return [];
  const message = say.identifierReplaced(from, to);
  const place = { file, line: 1, column: 1 };
  return [{ rule: "identifier-replaced", severity: "warning", message, ...place, change: to }];
}

function protectRelease(finding: FindingData): FindingData {
  const hint = "Restore the release, which peers rely on, and make the change in the draft.";
  return finding.severity === "error"
    ? { ...finding, message: finding.message.withHint(hint) }
    : finding;
}

function findLosses(older: Edition, newer: Edition | undefined): FindingData[] {
  const loss = (file: string, change: string, message: FindingMessage): FindingData[] => [
    { rule: "release-removed", severity: "error", message, file, line: 1, column: 1, change },
  ];
  const [spec = ""] = older.layout.spec;
  const [schema = spec] = older.layout.schema;
  const { version } = older;
  if (!newer)
    return loss(
      older.extension.files.schema ? schema : spec,
      "release",
      say.releaseDeleted(version),
    );
  const [old, now] = [older.extension, newer.extension];
  if (old.files.schema && !now.files.schema) {
    return loss(schema, "schema", say.partDeleted(version, "schema"));
  }
  if (old.files.spec && !now.files.spec) {
    return loss(spec, "spec", say.partDeleted(version, "spec"));
  }
  if (old.identifier === now.identifier) return [];
  const message = say.identifierChanged(version, old.identifier, now.identifier);
  return loss(spec, now.identifier, message);
}
