import { posix } from "node:path";
import { listFiles } from "../base/list-files.js";

/** Gives the paths of the files at any depth below a folder, from the project's root. */
export type ListFiles = (folder: string) => string[];

export function isSpecPath(path: string): boolean {
  return /\.(?:mdx?|markdown)$/i.test(path);
}

const IGNORED = /(?:^|\/)(?:\.|node_modules(?:\/|$))/;

/** Whether a file in a spec's folder belongs to the spec. Editors keep hidden files there. */
export function isPartOfSpec(path: string): boolean {
  return isSpecPath(path) && !IGNORED.test(path);
}

/** Unlike a command that edits, one that reads follows a link to a file, as git does for a commit. */
export function listOnDisk(root: string): ListFiles {
  const enters = (folder: string) => !IGNORED.test(posix.basename(folder));
  return (folder) => listFiles(root, folder, enters, { withLinks: true });
}
