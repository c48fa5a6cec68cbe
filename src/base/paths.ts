import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";

/**
 * The top of the working tree that the absolute `folder` is in. This does not ask git, so that a
 * git that is missing or refuses is never taken for a folder without history.
 */
export function findRepositoryRoot(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : findRepositoryRoot(dirname(folder));
}

/** With forward slashes, as git and reports write paths. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).split(sep).join("/");
}

/** Whether the absolute `path` is `folder` or below it. On Windows, it may be on another drive. */
export function isWithin(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== ".." && !isAbsolute(steps);
}
