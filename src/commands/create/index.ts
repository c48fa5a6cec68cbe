import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { pathFrom } from "../../base/paths.js";
import type { WriteOptions } from "../../base/transaction.js";
import { editFolders } from "../../project/edit-project.js";
import { installedPaths } from "../../project/package-manager.js";
import type { Answers } from "./answers.js";
import { findCollisions } from "./collisions.js";
import { findLicense, fitAroundExisting } from "./existing-files.js";
import { findOrigin, initializeGit } from "./git.js";
import { type ProjectOptions, planProject } from "./plan.js";

export interface CreateOptions extends Omit<ProjectOptions, "root">, WriteOptions {
  /** Where to write the project, from the working folder. */
  dir: string;
  answers: Answers;
  /** Whether an install follows, which must not overwrite anything either. */
  willInstall: boolean;
  git: boolean;
}

export interface CreateResult {
  root: string;
  paths: string[];
  /** Which of the folder's files were kept, and what became of `git init`. */
  notes: string[];
}

/** Writes a new project, unless a file stands in its way. */
export async function create(options: CreateOptions): Promise<CreateResult> {
  const { cwd, dir, answers, packageManager } = options;
  const root = resolve(cwd, dir);
  const toolSpec = options.toolSpec && toolSpecFrom(root, cwd, options.toolSpec);
  // This also refuses a file in place of the folder, more clearly than the lock would.
  const license = findLicense(root);
  const planned = await planProject(answers, {
    ...options,
    root,
    toolSpec,
    repository: findOrigin(root),
    licenseFile: license?.file,
  });
  const reserved = options.willInstall ? installedPaths(packageManager) : [];

  const { files, notes } = await editFolders([root], options, async (write) => {
    const fitted = fitAroundExisting(root, planned);
    const newPaths = fitted.files
      .filter(({ expected }) => expected === null)
      .map(({ path }) => path);
    const collisions = findCollisions(root, [...new Set([...newPaths, ...reserved])]);
    if (collisions.length > 0) {
      const list = collisions.map((path) => `  ${path}\n`).join("");
      throw new InputError(
        `${dir} already holds:\n${list}Nothing was written. Choose another folder.`,
      );
    }
    await write(root, fitted.files);
    return fitted;
  });
  if (license) {
    const advice = license.id === answers.license ? "" : " Check that the two agree.";
    notes.push(`Kept ${license.file}, and declared the licence as "${answers.license}".${advice}`);
  }
  if (options.git && !options.dryRun) notes.push(initializeGit(root));
  return { root, paths: files.map(({ path }) => path), notes };
}

/** A relative path was typed from `cwd`, but the package manager reads it from the project. */
function toolSpecFrom(root: string, cwd: string, spec: string): string {
  const path = spec.replace(/^file:/, "");
  const isPath =
    /^(file:|\.)|\.tgz$/.test(spec) && !isAbsolute(path) && existsSync(resolve(cwd, path));
  return isPath ? `file:${pathFrom(root, resolve(cwd, path))}` : spec;
}
