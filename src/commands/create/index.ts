import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { transact, type WriteOptions } from "../../base/transaction.js";
import { pathFrom } from "../../project/git/repository-root.js";
import { installedPaths } from "../../project/package-manager.js";
import type { Answers } from "./answers.js";
import { findCollisions, isExistingFolder } from "./collisions.js";
import { initializeGit } from "./initialize-git.js";
import { type PlanOptions, planProject } from "./plan.js";

export interface CreateOptions extends PlanOptions, WriteOptions {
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
  /** What became of `git init`. */
  gitNote?: string;
}

/** Writes a new project, unless a file stands in its way. */
export async function create(options: CreateOptions): Promise<CreateResult> {
  const { cwd, dir, packageManager, today } = options;
  const root = resolve(cwd, dir);
  const toolSpec = options.toolSpec && toolSpecFrom(root, cwd, options.toolSpec);
  const files = planProject(options.answers, { packageManager, toolSpec, today });
  const paths = files.map(({ path }) => path);
  const reserved = options.willInstall ? installedPaths(packageManager) : [];

  // This refuses a file in place of the folder, more clearly than the lock would.
  isExistingFolder(root);
  await transact([root], options, (write) => {
    const collisions = findCollisions(root, [...paths, ...reserved]);
    if (collisions.length > 0) {
      const list = collisions.map((path) => `  ${path}\n`).join("");
      throw new InputError(
        `${dir} already holds:\n${list}Nothing was written. Choose another folder.`,
      );
    }
    return write(
      root,
      files.map((file) => ({ ...file, expected: null })),
    );
  });
  return { root, paths, gitNote: options.git && !options.dryRun ? initializeGit(root) : undefined };
}

/** A relative path was typed from `cwd`, but the package manager reads it from the project. */
function toolSpecFrom(root: string, cwd: string, spec: string): string {
  const path = spec.replace(/^file:/, "");
  const isPath =
    /^(file:|\.)|\.tgz$/.test(spec) && !isAbsolute(path) && existsSync(resolve(cwd, path));
  return isPath ? `file:${pathFrom(root, resolve(cwd, path))}` : spec;
}
