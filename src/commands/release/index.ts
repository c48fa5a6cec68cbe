import { Edits, type FileChange } from "../../base/edits.js";
import { EditedRegionError } from "../../base/errors.js";
import type { WriteOptions } from "../../base/transaction.js";
import { regenerate } from "../../emit/regenerate.js";
import { withLockedWorkspace } from "../../project/edit-project.js";
import type { CiContext } from "../../project/git/starting-point.js";
import { generatedProjectOf, type Project, releaseDates } from "../../project/project.js";
import type { Report } from "../../report/finding.js";
import { type CheckResult, checkProject } from "../check/check.js";
import { lintProject } from "../lint/project.js";
import { planRelease } from "./release.js";
import { requireFreeDate } from "./release-date.js";

export interface ReleaseOptions extends WriteOptions {
  /** YYYY-MM-DD. */
  date: string;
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

export type ReleaseResult = { project: Project } & (
  | { obstacles: Obstacles }
  | { changes: FileChange[] }
);

/** Freezes the draft under a date, if it passes `lint`, `check` and `generate --check`. */
export function release(options: ReleaseOptions): Promise<ReleaseResult> {
  return withLockedWorkspace(options, async (workspace, write): Promise<ReleaseResult> => {
    const project = generatedProjectOf(workspace);
    requireFreeDate(project, options.date);
    const linted = await lintProject(project);
    const comparison = await checkProject(project, { ci: options.ci });
    const lint = hasErrors(linted) ? linted : undefined;
    const check = hasErrors(comparison.report) ? comparison : undefined;
    // A schema with errors may be more than `generate` can read.
    if (lint || check) return { project, obstacles: { lint, check } };
    const ungenerated = checkGenerated(project);
    if (ungenerated) return { project, obstacles: ungenerated };

    // An identifier without a release is judged by a commit, but a changelog runs from a release.
    const against = comparison.baseline?.release ? undefined : releaseDates(project).at(-1);
    const sinceRelease = against
      ? await checkProject(project, { against, ci: options.ci })
      : comparison;
    const changes = planRelease(project, options.date, sinceRelease).changes();
    await write(project.root, changes);
    return { project, changes };
  });
}

function checkGenerated(project: Project): Obstacles | undefined {
  try {
    const stale = regenerate(project, new Edits(project.root), { keepChecksums: true }).changes();
    return stale.length > 0 ? { stale } : undefined;
  } catch (error) {
    if (error instanceof EditedRegionError) return { edited: error.message };
    throw error;
  }
}

function hasErrors({ findings }: Report): boolean {
  return findings.some(({ severity }) => severity === "error");
}
