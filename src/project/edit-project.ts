import type { Edits, FileChange } from "../base/edits.js";
import { transact, type Write, type WriteOptions } from "../base/transaction.js";
import {
  type GeneratedProject,
  generatedProjectOf,
  requireWorkspace,
  type Workspace,
} from "./project.js";

/** Runs `work` on the workspace around the working folder, while no other command writes in it. */
export function withLockedWorkspace<Result>(
  options: WriteOptions,
  work: (workspace: Workspace, write: Write) => Promise<Result>,
): Promise<Result> {
  const { root } = requireWorkspace(options.cwd);
  // The manifest is read again, because it may have changed during the wait for the lock.
  return transact([root], options, (write) => work(requireWorkspace(root), write));
}

/** Writes the `edits` that `plan` gives, and gives the rest of the plan with the changed files. */
export function editWorkspace<Plan extends { edits: Edits }>(
  options: WriteOptions,
  plan: (workspace: Workspace) => Plan | Promise<Plan>,
): Promise<Omit<Plan, "edits"> & { changes: FileChange[] }> {
  return withLockedWorkspace(options, async (workspace, write) => {
    const { edits, ...rest } = await plan(workspace);
    const changes = edits.changes();
    await write(workspace.root, changes);
    return { ...rest, changes };
  });
}

/** The same for a generated project. An adopted repository is refused. */
export function editProject<Plan extends { edits: Edits }>(
  options: WriteOptions,
  plan: (project: GeneratedProject) => Plan | Promise<Plan>,
) {
  return editWorkspace(options, (workspace) => plan(generatedProjectOf(workspace)));
}
