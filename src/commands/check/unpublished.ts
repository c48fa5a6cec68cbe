import type { Candidate } from "../../compare/accepted.js";
import type { Comparison, ComparisonPlan, ProjectPlan } from "../../project/baselines.js";
import type { Editions } from "../../project/editions.js";
import type { Manifest } from "../../project/manifest.js";
import { isSpecPath } from "../../project/spec-paths.js";
import type { FindingData } from "../../report/finding.js";
import { defineMessages } from "../../report/message.js";
import { inManifest } from "./coverage.js";

export const UNPUBLISHED_REASON = "Not published yet.";

export const UNPUBLISHED_NOTE =
  "The baseline is not published yet, so changes to its prose are only warnings.";

const say = defineMessages({
  released: (name: string, date: string) => ({
    message: `The manifest says that \`${name}\` is not published, but it has the release ${date}.`,
    hint: 'Delete `"published": false`.',
  }),
  published: (name: string, { baseline }: { baseline: string }) => ({
    message: `The manifest says that \`${name}\` is not published, but it was at ${baseline}.`,
    hint: 'Delete `"published": false` or, if nobody depends on the extension, accept this. It then counts from the next change on.',
  }),
});

/** Whether the manifest says so, and neither a release nor the starting point says otherwise. */
export function isUnpublished({ onDisk, past }: ProjectPlan): boolean {
  return isUnpublishedIn(onDisk) && (!past || isUnpublishedIn(past));
}

function isUnpublishedIn({ manifest, releases }: Editions): boolean {
  return !manifest.isPublished && releases.length === 0;
}

/** The first release takes the flag out, and the work that makes it must pass as it did before. */
export function hasFreeProse(
  { old }: Comparison,
  manifest: Manifest,
  { past, freshReleases }: ComparisonPlan,
): boolean {
  const isDraftOrFirstRelease = !manifest.isPublished || freshReleases.length > 0;
  return old === past?.draft && isUnpublishedIn(past) && isDraftOrFirstRelease;
}

/** A spec's TypeScript declarations are a schema, and a schema's descriptions are prose. */
export function warnOfProse(finding: FindingData): FindingData {
  const { rule, severity, file = "", definition, message } = finding;
  const isProse = rule === "description-changed" || (isSpecPath(file) && definition === undefined);
  return isProse && severity === "error"
    ? { ...finding, severity: "warning", message: message.withHint(undefined) }
    : finding;
}

/** Otherwise one line in the manifest would free the words that peers were built from. */
export function findWithdrawal(plan: ProjectPlan): Candidate[] {
  const { onDisk, past } = plan;
  if (onDisk.manifest.isPublished || isUnpublished(plan)) return [];
  const { name } = onDisk.manifest;
  const release = onDisk.releases.at(-1) ?? past?.releases.at(-1);
  const message = release
    ? say.released(name, release.version)
    : say.published(name, { baseline: past?.description ?? "" });
  return [inManifest("publication-withdrawn", name, message)];
}
