import { existsSync, statSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { readSource } from "../../base/disk.js";
import { InputError } from "../../base/errors.js";
import { findRepositoryRoot, pathFrom } from "../../base/paths.js";
import type { Source } from "../../base/source.js";
import { isPartOfSpec, listOnDisk } from "../spec-paths.js";

export interface OpenedArgument {
  /** The file, or the files of the spec in a folder. */
  sources: Source[];
  /** For the name of a file from the same revision, where that file is in the working tree. */
  pathInWorkingTree?(name: string): string | undefined;
}

/** The colon of `REV:path` is the first one outside braces, as in `main@{10:00}:a.json`. */
const REVISION_AND_PATH = /^((?:[^:{]|\{[^}]*\})+):(.+)$/s;

/** Opens a path, or git's `REV:path`, as typed in the absolute `folder`. A file on disk comes first. */
export async function openArgument(argument: string, folder: string): Promise<OpenedArgument> {
  if (/^[a-z]+:\/\//i.test(argument)) {
    throw new InputError(`${argument} is an address. Download the file and give its path.`);
  }
  const [, revision, path] = REVISION_AND_PATH.exec(argument) ?? [];
  const isOnDisk = existsSync(resolve(folder, argument)) || /^[A-Za-z]:\\/.test(argument);
  if (!revision || !path || isOnDisk) {
    if (!statSync(resolve(folder, argument), { throwIfNoEntry: false })?.isDirectory()) {
      return { sources: [readSource(argument, folder)] };
    }
    const paths = specPathsIn(argument, listOnDisk(folder)(argument));
    return { sources: paths.map((file) => readSource(file, folder)) };
  }

  const root = findRepositoryRoot(folder);
  if (!root) {
    throw new InputError(`${argument} does not exist, and this folder is not in a git repository.`);
  }
  const [{ Commit }, { requireCommitId }, { Repository }] = await Promise.all([
    import("./commit.js"),
    import("./revisions.js"),
    import("./repository.js"),
  ]);
  const repository = new Repository(root);
  const commit = new Commit(repository, requireCommitId(repository, revision), revision);
  // git reads the path from the top unless it starts with a dot. People also mean it from here.
  const fromHere = pathFrom(root, resolve(folder, path));
  const fromTop = /^\.\.?(?:[\\/]|$)/.test(path) ? [] : [posix.normalize(path)];
  const found = [...fromTop, fromHere].find((candidate) => commit.kindOf(candidate));
  if (found === undefined) throw new InputError(`${path} does not exist in ${revision}.`);
  const isFolder = commit.kindOf(found) === "folder";
  const paths = isFolder ? specPathsIn(found, commit.load([found || "."])) : [found];
  return {
    sources: paths.flatMap((file) => commit.open(file) ?? []),
    pathInWorkingTree: (name) =>
      name.startsWith(`${revision}:`) ? join(root, name.slice(revision.length + 1)) : undefined,
  };
}

function specPathsIn(folder: string, paths: readonly string[]): string[] {
  return paths.filter((path) => isPartOfSpec(posix.relative(folder, path))).sort();
}
