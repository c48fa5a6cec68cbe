import type { WriteOptions } from "../../base/transaction.js";
import { oneProjectOf, requireWorkspace } from "../../project/project.js";
import { type CheckOptions, type CheckResult, checkProject } from "./check.js";
import { idOf, type OpenError, selectErrors } from "./ids.js";

/** Which errors to record as accepted, and why. */
export type Acceptances =
  /** Without `ids`, all of them. An id that names no error is refused. */
  | { reason: string; ids?: readonly string[] }
  /** A person's answers, by id. One whose change was edited in the meantime is passed over. */
  | { reasons: ReadonlyMap<string, string> };

export interface CheckCommandOptions
  extends Pick<CheckOptions, "against" | "base" | "ci">,
    WriteOptions {
  accept?: Acceptances;
}

/** Compares the project with its baseline. The report's file names are relative to `root`. */
export async function check(options: CheckCommandOptions): Promise<CheckResult & { root: string }> {
  const { against, base, ci, accept, dryRun } = options;
  const baselines = { against, base, ci, isGate: true };
  if (!accept) {
    const project = oneProjectOf(requireWorkspace(options.cwd));
    return { ...(await checkProject(project, baselines)), root: project.root };
  }
  const [{ withLockedWorkspace }, { acceptErrors }] = await Promise.all([
    import("../../project/edit-project.js"),
    import("./accept.js"),
  ]);
  const choose = (errors: readonly OpenError[]) =>
    ("ids" in accept && accept.ids ? selectErrors(errors, accept.ids) : errors).flatMap(
      ({ entry }) => {
        const reason = "reason" in accept ? accept.reason : accept.reasons.get(idOf(entry));
        return reason === undefined ? [] : { ...entry, reason: reason.trim() };
      },
    );
  return withLockedWorkspace(options, async (workspace, write) => ({
    ...(await acceptErrors(oneProjectOf(workspace), { ...baselines, choose, dryRun, write })),
    root: workspace.root,
  }));
}
