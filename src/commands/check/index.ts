import type { WriteOptions } from "../../base/transaction.js";
import { requireProject } from "../../project/project.js";
import { type CheckOptions, type CheckResult, checkProject } from "./check.js";

export interface CheckCommandOptions
  extends Pick<CheckOptions, "against" | "base" | "ci">,
    WriteOptions {
  /** Records the current errors as accepted, for this reason. */
  reason?: string;
}

/** Compares the project with its baseline. The report's file names are relative to `root`. */
export async function check(options: CheckCommandOptions): Promise<CheckResult & { root: string }> {
  const { against, base, ci, reason, dryRun } = options;
  const baselines = { against, base, ci, requireMovedSpec: true };
  if (reason === undefined) {
    const project = requireProject(options.cwd);
    return { ...(await checkProject(project, baselines)), root: project.root };
  }
  const [{ withLockedProject }, { acceptErrors }] = await Promise.all([
    import("../../project/edit-project.js"),
    import("./accept.js"),
  ]);
  return withLockedProject(options, async (project, write) => ({
    ...(await acceptErrors(project, { ...baselines, reason, dryRun, write })),
    root: project.root,
  }));
}
