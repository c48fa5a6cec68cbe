import { Edits, type FileChange } from "../../base/edits.js";
import { EditedRegionError } from "../../base/errors.js";
import type { WriteOptions } from "../../base/transaction.js";
import { updateChecks } from "../../emit/documents/checks/update.js";
import { regenerate } from "../../emit/regenerate.js";
import { withLockedWorkspace } from "../../project/edit-project.js";
import type { CiContext } from "../../project/git/starting-point.js";
import { MANIFEST_FILE } from "../../project/manifest.js";
import { type Project, releaseDates } from "../../project/project.js";
import { type Report, wordReport } from "../../report/finding.js";
import { type CheckResult, checkProject } from "../check/check.js";
import { acceptedAfter, clearStaleAcceptances } from "../check/stale-acceptances.js";
import { lintProject } from "../lint/project.js";
import { releasableProjects } from "./releasable.js";
import { planRelease, releaseComparedIn } from "./release.js";
import { requireFreeDate } from "./release-date.js";
import { warnOfUnwritten } from "./unwritten.js";

export interface ReleaseOptions extends WriteOptions {
  /** YYYY-MM-DD. */
  date: string;
  /** The name or identifier of the only extension to release. */
  extension?: string;
  ci?: CiContext;
}

/** What stands in the way of a release. At least one member is set. */
export interface Obstacles {
  lint?: Report;
  check?: CheckResult;
  stale?: FileChange[];
  /** Says which lines an author has edited in a generated region. */
  edited?: string;
}

export type ReleaseResult = { root: string; projects: Project[] } & (
  | { obstacles: Obstacles }
  | { changes: FileChange[]; notes: string[] }
);

/** Freezes the draft under a date, if it passes `lint`, `check` and `generate --check`. */
export function release(options: ReleaseOptions): Promise<ReleaseResult> {
  return withLockedWorkspace(options, async (workspace, write): Promise<ReleaseResult> => {
    const { root } = workspace;
    const { date, ci } = options;
    const { projects, passedOver } = releasableProjects(workspace, options.extension);
    const edits = new Edits(root);
    const notes: string[] = [];
    for (const project of projects) {
      requireFreeDate(project, date);
      const linted = wordReport(await lintProject(project));
      const comparison = await checkProject(project, { ci });
      const lint = hasErrors(linted) ? linted : undefined;
      const check = hasErrors(comparison.report) ? comparison : undefined;
      // A schema with errors may be more than `generate` can read.
      if (lint || check) return { root, projects, obstacles: { lint, check } };
      const ungenerated = checkGenerated(project);
      if (ungenerated) return { root, projects, obstacles: ungenerated };

      // An identifier without a release is judged by a commit, but a changelog runs from a release.
      const against = releaseComparedIn(comparison.plan) ? undefined : releaseDates(project).at(-1);
      const sinceRelease = against ? await checkProject(project, { against, ci }) : comparison;
      planRelease(project, edits, date, sinceRelease);
      notes.push(...warnOfUnwritten(sinceRelease.plan.onDisk.draft.extension));
      if (!project.manifest.isPublished) {
        notes.push(
          `${project.manifest.name} is published now, so \`check\` holds the draft to this release's prose too.`,
        );
      }
      notes.push(...(await clearStaleAcceptances(project, edits, ci)));
    }
    const changes = edits.changes();
    // They cannot go yet: until the release reaches the baseline, `check` judges it by them.
    if (!options.dryRun && projects.some((project) => acceptedAfter(project, edits).length > 0)) {
      notes.push(
        `Once this release is on the default branch, the next command that writes ${MANIFEST_FILE} clears the accepted findings that it holds.`,
      );
    }
    await write(root, changes, { release: date });
    return { root, projects, changes, notes: [...passedOver, ...notes] };
  });
}

function checkGenerated(project: Project): Obstacles | undefined {
  try {
    const edits = new Edits(project.root);
    regenerate(project, edits, { keepChecksums: true });
    updateChecks(project, edits);
    const stale = edits.changes();
    return stale.length > 0 ? { stale } : undefined;
  } catch (error) {
    if (error instanceof EditedRegionError) return { edited: error.message };
    throw error;
  }
}

function hasErrors({ findings }: Report): boolean {
  return findings.some(({ severity }) => severity === "error");
}
