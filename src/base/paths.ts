import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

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

/** `pathFrom` for two real paths, which have one spelling. Undefined if `path` is outside `folder`. */
export function realPathFrom(folder: string, path: string): string | undefined {
  const prefix = folder.endsWith(sep) ? folder : folder + sep;
  if (!path.startsWith(prefix)) return path === folder ? "" : undefined;
  return path.slice(prefix.length).replaceAll(sep, "/");
}

/**
 * Where the absolute `path` leads past symbolic links. Its end need not exist. `known` keeps the
 * answers, for a caller that asks about many paths while nothing is written.
 */
export function realPathOf(path: string, known?: Map<string, string>): string {
  const real =
    known?.get(path) ??
    existingRealPathOf(path) ??
    (dirname(path) === path ? path : realEntryOf(path, known));
  known?.set(path, real);
  return real;
}

/** The same, but a link at the end is not followed. That is what a deletion takes. */
export function realEntryOf(path: string, known?: Map<string, string>): string {
  return join(realPathOf(dirname(path), known), basename(path));
}

export function existingRealPathOf(path: string): string | undefined {
  try {
    return existsSync(path) ? realpathSync.native(path) : undefined;
  } catch {
    // A shell's pipe, such as /dev/fd/63, leads to no path.
    return undefined;
  }
}
