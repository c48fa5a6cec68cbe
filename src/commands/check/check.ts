import { join } from "node:path";
import { readSource } from "../../base/disk.js";
import { parseJson } from "../../base/json-text.js";
import {
  type AcceptedReason,
  applyAccepted,
  type Candidate,
  reasonOf,
} from "../../compare/accepted.js";
import { areIdentical } from "../../compare/editions.js";
import { isRemovedFile, pairSchemaFiles } from "../../compare/schema-files.js";
import {
  type BaselineOptions,
  type Comparison,
  type ComparisonPlan,
  type ProjectPlan,
  planComparisons,
} from "../../project/baselines.js";
import { DRAFT } from "../../project/layout.js";
import {
  type AcceptedFinding,
  MANIFEST_FILE,
  type Manifest,
  memberPath,
} from "../../project/manifest.js";
import type { Project } from "../../project/project.js";
import { type FindingData, type Report, wordReport } from "../../report/finding.js";
import { defineMessages } from "../../report/message.js";
import { runComparisons } from "./candidates.js";
import { findUncheckedFiles } from "./coverage.js";
import { type OpenError, withIds } from "./ids.js";
import { matchAccepted } from "./match-accepted.js";
import { findWithdrawal, hasFreeProse, isUnpublished, UNPUBLISHED_NOTE } from "./unpublished.js";
import { addUnreleased } from "./unreleased.js";

const UNKNOWN_KEYS_NOTE =
  "`peersIgnoreUnknownKeys` is new in this work, so it counts from the next change on.";

/** What the command prints, for one extension or several. */
const say = defineMessages({
  stale: (rule?: string, place?: string) => ({
    message: `The accepted \`${rule}\` at \`${place}\` is stale: it matches no change since the baseline.`,
    hint: "Delete this entry, or let `check --accept` clear it.",
  }),
});

export interface Outcome {
  /** File names are relative to the project's root, or of the form `REV:path`. */
  report: Report;
  /** Such as "release 2026-03-01". Undefined while there is nothing to compare with. */
  baseline?: string;
  note?: string;
  /** The errors of `report`, once for each entry that would cover them. */
  unaccepted: OpenError[];
  /** For a name of the form `REV:path`, the absolute path that the file has in the working tree. */
  pathInWorkingTree(name: string): string | undefined;
}

export interface CheckResult extends Outcome {
  plan: ProjectPlan;
  /** Every change from the baseline to the draft, before any is accepted or allowed. */
  changes: FindingData[];
  /** The errors among `changes`, and those against what the starting point has not released. */
  breaking: FindingData[];
  /** Why each finding that the manifest covers was accepted. */
  accepted: AcceptedReason[];
  /** The manifest's entries, each with its text if that is known. */
  entries: AcceptedFinding[];
  /** The indexes of the manifest's entries that cover nothing. */
  stale: number[];
}

/** Compares the draft with its baseline, and each frozen release with what git has of it. */
export async function checkProject(
  project: Project,
  options: BaselineOptions = {},
): Promise<CheckResult> {
  const plan = planComparisons(project, options);
  const newlyIgnoresKeys =
    project.manifest.peersIgnoreUnknownKeys &&
    plan.past &&
    !plan.past.manifest.peersIgnoreUnknownKeys;
  const manifest = newlyIgnoresKeys
    ? { ...project.manifest, peersIgnoreUnknownKeys: false }
    : project.manifest;
  const { draft, past } = plan;
  const { draft: changes, candidates: released, note } = await runComparisons(manifest, plan);
  const {
    candidates: found,
    further,
    unreleasedNote,
  } = await addUnreleased(manifest, plan, released);
  const unchecked = findUncheckedFiles(project, plan, options.edits);
  // A file that has only left the manifest was not removed.
  const isUnchecked = ({ finding, entry }: Candidate) =>
    isRemovedFile(finding) && unchecked.some((each) => each.entry.change === entry.place);
  const candidates = [
    ...found.filter((each) => !isUnchecked(each)),
    ...unchecked,
    ...findWithdrawal(plan),
  ];
  const { accepted: stored = [] } = manifest;
  const { covering, withTexts } = await matchAccepted(candidates, stored);
  const applied = applyAccepted(candidates, stored, covering);
  const stale = applied.stale.map((entry) => stored.indexOf(entry));
  const accepted = candidates.flatMap(({ finding: { rule, change } }, index) => {
    const entries = covering[index] ?? [];
    return entries.length > 0 ? { rule, change, reason: reasonOf(entries) } : [];
  });
  const list = memberPath(manifest, "accepted");
  const isPublished = !isUnpublished(plan);
  const { findings, unaccepted } = withIds(applied.findings, candidates, list, isPublished);
  // An entry is not stale for covering nothing where it was never meant to.
  const reported = stale.filter((index) => isPublished && isMeantFor(options, stored[index]));
  const prefix = past && `${past.commit.name}:`;
  return {
    report: wordReport({
      ...changes,
      findings: [...findings, ...reportStale(project.root, list, manifest.accepted, reported)],
    }),
    baseline: draft?.description,
    changes: changes.findings,
    breaking: [...changes.findings, ...further].filter(({ severity }) => severity === "error"),
    unaccepted,
    plan,
    accepted,
    entries: withTexts,
    stale,
    note:
      [unreleasedNote ?? note, noteOn(manifest, plan), newlyIgnoresKeys && UNKNOWN_KEYS_NOTE]
        .filter(Boolean)
        .join(" ") || undefined,
    pathInWorkingTree: (name) =>
      past && prefix && name.startsWith(prefix)
        ? join(past.commit.repository.root, name.slice(prefix.length))
        : undefined,
  };
}

export function isMeantFor(
  options: BaselineOptions,
  { against, base }: Partial<AcceptedFinding> = {},
) {
  return (against ?? base) === undefined || (against === options.against && base === options.base);
}

export function reportStale(
  root: string,
  path: readonly string[],
  accepted: readonly AcceptedFinding[] | undefined,
  indexes: readonly number[],
): FindingData[] {
  if (indexes.length === 0) return [];
  const { locate } = parseJson(readSource(MANIFEST_FILE, root));
  return indexes.map((index) => {
    const entry = accepted?.[index];
    return {
      rule: "acceptance-stale",
      severity: "warning",
      message: say.stale(entry?.rule, entry?.place),
      file: MANIFEST_FILE,
      ...locate(`/${path.join("/")}/${index}`),
    };
  });
}

function noteOn(manifest: Manifest, plan: ComparisonPlan): string | undefined {
  const { draft, freshReleases, frozenReleases, unreleased, past } = plan;
  if (!draft && freshReleases.length + frozenReleases.length > 0)
    return `There is no draft, so the releases were compared with ${past?.description}.`;
  if (!draft)
    return "Nothing to compare yet: the project has no release, and no commit from before this work.";
  const [old, now] = [draft.old.extension, draft.now.extension];
  const move = `The identifier moved from \`${old.identifier}\` to \`${now.identifier}\``;
  const notes = [
    [draft, ...freshReleases].some((each) => hasFreeProse(each, manifest, plan)) &&
      UNPUBLISHED_NOTE,
    old.identifier !== now.identifier &&
      (draft.hasNewIdentifier
        ? `${move}, so breaking changes pass.`
        : `${move}, which is not new, so breaking changes fail.`),
    now.identifier !== manifest.identifier &&
      `The manifest has \`${manifest.identifier}\` but the spec still has \`${now.identifier}\`, so breaking changes fail. ${manifest.sharesRoot ? "State it in the spec too" : "Restore the manifest and let `bump` move both"}.`,
    ...(["schema", "spec"] as const).map(
      (part) =>
        now.files[part] &&
        ![draft, ...unreleased].some((pair) => pair.old.extension.files[part]) &&
        `The ${part} is new, so it was not compared.`,
    ),
    describeNewSchemaFiles([draft, ...unreleased]),
    !old.files.schemaSource &&
      now.files.schemaSource &&
      draft.old === past?.draft &&
      "The schema's source is new, so it was not compared.",
    draft.old === past?.draft &&
      past.isHead &&
      areIdentical(old, now) &&
      "Nothing has changed since the last commit. To judge committed work, name an earlier one with --base.",
    unreleased.some((pair) => !areIdentical(pair.old.extension, pair.now.extension)) &&
      `The draft on ${past?.description} is a baseline too.`,
    ...freshReleases.map(
      (release) =>
        `Release ${release.now.version} is new, and was compared with ${release.description}.`,
    ),
  ];
  return notes.filter(Boolean).join(" ") || undefined;
}

/** Those that no baseline of the draft has. */
function describeNewSchemaFiles(comparisons: readonly Comparison[]): string | undefined {
  const [first = [], ...others] = comparisons.flatMap(({ old, now }) => {
    const [before, after = []] = [old, now].map(({ extension }) => extension.files.schema);
    if (!before || now.version !== DRAFT) return [];
    return [pairSchemaFiles(before, after).added.map(({ name }) => `\`${name}\``)];
  });
  const added = first.filter((name) => others.every((names) => names.includes(name)));
  return added.length > 0
    ? `New in the schema, and so not compared: ${added.join(", ")}.`
    : undefined;
}
