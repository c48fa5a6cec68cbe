import type { Edits, FileChange } from "../base/edits.js";
import { transact, type Write, type WriteOptions } from "../base/transaction.js";
import { type Project, requireProject } from "./project.js";

/** Runs `work` on the project around the working folder, while no other command writes in it. */
export function withLockedProject<Result>(
  options: WriteOptions,
  work: (project: Project, write: Write) => Promise<Result>,
): Promise<Result> {
  const { root } = requireProject(options.cwd);
  // The manifest is read again, because it may have changed during the wait for the lock.
  return transact([root], options, (write) => work(requireProject(root), write));
}

/** Writes the `edits` that `plan` gives, and gives the rest of the plan with the changed files. */
export function editProject<Plan extends { edits: Edits }>(
  options: WriteOptions,
  plan: (project: Project) => Plan | Promise<Plan>,
): Promise<Omit<Plan, "edits"> & { changes: FileChange[] }> {
  return withLockedProject(options, async (project, write) => {
    const { edits, ...rest } = await plan(project);
    const changes = edits.changes();
    await write(project.root, changes);
    return { ...rest, changes };
  });
}
