import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { findRepositoryRoot, isWithin } from "../../base/paths.js";
import type { Neighbours } from "../../lint/spec.js";

/** Of the document at an absolute path. */
export function neighboursOf(file: string, projectRoot?: string): Neighbours {
  const folder = dirname(file);
  const root = findRepositoryRoot(folder) ?? projectRoot;
  return {
    isInRepository: root !== undefined,
    lacks(path) {
      const target = resolve(folder, path);
      // Above the root lies what the host serves there, such as the repository's issues.
      const isOutside = root !== undefined && !isWithin(root, target);
      return !isOutside && !existsSync(target);
    },
  };
}
