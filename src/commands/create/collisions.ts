import { lstatSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../base/errors.js";

/** The entries of `folder` that stand where one of `paths`, or a folder above it, would go. */
export function findCollisions(folder: string, paths: readonly string[]): string[] {
  if (!isExistingFolder(folder)) return [];
  const absent = new Set<string>();
  const collisions = paths.flatMap((path) => {
    const steps = path.split("/");
    for (let depth = 1; depth <= steps.length; depth++) {
      const part = steps.slice(0, depth).join("/");
      if (absent.has(part)) break;
      // A link counts even if it leads to a folder: files written through it would land elsewhere.
      const entry = lstatSync(join(folder, part), { throwIfNoEntry: false });
      if (!entry) {
        absent.add(part);
        break;
      }
      if (depth === steps.length || !entry.isDirectory()) return [part];
    }
    return [];
  });
  return [...new Set(collisions)].sort();
}

export function isExistingFolder(path: string): boolean {
  if (dirname(path) !== path && !isExistingFolder(dirname(path))) return false;
  const entry = statSync(path, { throwIfNoEntry: false });
  if (entry && !entry.isDirectory()) throw new InputError(`${path} is a file, not a folder.`);
  return entry !== undefined;
}
