import { copyFileSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { dirname, sep } from "node:path";
import { codeOf } from "./errors.js";

/** Replaces `to` in one step, so that nobody sees half a file. */
export function moveFile(from: string, to: string): void {
  try {
    renameSync(from, to);
  } catch (error) {
    // A link or a mount can lead to another file system, which a rename cannot reach.
    if (codeOf(error) !== "EXDEV") throw error;
    const neighbour = `${to}.${Math.random().toString(36).slice(2)}.tmp`;
    try {
      copyFileSync(from, neighbour);
      renameSync(neighbour, to);
    } finally {
      rmSync(neighbour, { force: true });
    }
  }
}

/** Removes `folder` and those above it while they are empty and inside `boundary`. */
export function removeEmptyFolders(folder: string, boundary: string): void {
  const inside = boundary.endsWith(sep) ? boundary : boundary + sep;
  for (let path = folder; path !== boundary && path.startsWith(inside); path = dirname(path)) {
    try {
      rmdirSync(path);
    } catch (error) {
      if (codeOf(error) !== "ENOENT") return;
    }
  }
}
