import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Edits, FileChange } from "../base/edits.js";
import { InputError } from "../base/errors.js";
import { realEntryOf, realPathOf } from "../base/paths.js";
import { transact, type WriteOptions } from "../base/transaction.js";
import type { FileWrite } from "../base/write-files.js";
import type { Version } from "./layout.js";
import { MANIFEST_FILE, OLDEST_WRITABLE_FORMAT } from "./manifest.js";
import { OwnFiles } from "./own-files.js";
import { type Project, projectWithRegions, requireWorkspace, type Workspace } from "./project.js";

export interface WriteExceptions {
  /** Absolute paths that the user typed. Only a release protects such a file. */
  named?: readonly string[];
  /** The date of the release that the command makes. Another extension may have its folders. */
  release?: Version;
}

/** Writes all files or none. `root` is one of the locked folders. */
export type Write = (
  root: string,
  files: readonly FileWrite[],
  exceptions?: WriteExceptions,
) => Promise<void>;

/**
 * Every command writes through this. Its `write` takes only the own files of the absolute
 * `folders`, and never a release, whatever path leads there. A dry run is refused alike.
 */
export function editFolders<Result>(
  folders: readonly string[],
  options: WriteOptions,
  work: (write: Write) => Promise<Result>,
): Promise<Result> {
  return transact(folders, options, (write) =>
    work(async (root, files, exceptions = {}) => {
      const owners = [...new Set(folders)].map((folder) => new OwnFiles(folder));
      const realPaths = new Map<string, string>();
      for (const file of files) requireOwn(owners, root, file, exceptions, realPaths);
      await write(root, files);
    }),
  );
}

function requireOwn(
  owners: readonly OwnFiles[],
  root: string,
  { path, content }: FileWrite,
  { named = [], release }: WriteExceptions,
  realPaths: Map<string, string>,
): void {
  const absolute = resolve(root, path);
  const file = (content === undefined ? realEntryOf : realPathOf)(absolute, realPaths);
  const refuse = (why: string) =>
    new InputError(`Cannot write ${path}: ${why}\nNothing was changed.`);
  const date = owners.map((owner) => owner.releaseOf(file)).find(Boolean);
  if (date && (date !== release || existsSync(file))) {
    throw refuse(
      `release ${date} has this file, and a release never changes. Replace the link between the two with a copy.`,
    );
  }
  if (named.includes(absolute)) return;
  const reasons = owners.map((owner) => owner.whyForeign(file));
  if (reasons[0] && reasons.every(Boolean)) throw refuse(reasons[0]);
}

interface WorkspaceWriteOptions extends WriteOptions {
  /** Only `upgrade` knows what a project of an early format has. */
  isUpgrade?: boolean;
}

export function requireWritableWorkspace(
  options: Pick<WorkspaceWriteOptions, "cwd" | "isUpgrade">,
): Workspace {
  const workspace = requireWorkspace(options.cwd);
  const { formatVersion } = workspace;
  if (formatVersion < OLDEST_WRITABLE_FORMAT && !options.isUpgrade) {
    throw new InputError(
      `${MANIFEST_FILE} is of format ${formatVersion}, which this version only reads. Run \`mcp-extension upgrade\` first. Nothing was changed.`,
    );
  }
  return workspace;
}

/** Runs `work` on the workspace around the working folder, while no other command writes in it. */
export function withLockedWorkspace<Result>(
  options: WorkspaceWriteOptions,
  work: (workspace: Workspace, write: Write) => Promise<Result>,
): Promise<Result> {
  const { root } = requireWritableWorkspace(options);
  // The manifest is read again, because it may have changed during the wait for the lock.
  return editFolders([root], options, (write) => work(requireWorkspace(root), write));
}

/** Writes the `edits` that `plan` gives, and gives the rest of the plan with the changed files. */
export function editWorkspace<Planned extends { edits: Edits }>(
  options: WorkspaceWriteOptions,
  plan: (workspace: Workspace) => Planned | Promise<Planned>,
): Promise<Omit<Planned, "edits"> & { changes: FileChange[] }> {
  return withLockedWorkspace(options, async (workspace, write) => {
    const { edits, ...rest } = await plan(workspace);
    const changes = edits.changes();
    await write(workspace.root, changes);
    return { ...rest, changes };
  });
}

/** The same for the project that has marked regions. A workspace without one is refused. */
export function editProject<Planned extends { edits: Edits }>(
  options: WriteOptions,
  plan: (project: Project) => Planned | Promise<Planned>,
) {
  return editWorkspace(options, (workspace) => plan(projectWithRegions(workspace)));
}
