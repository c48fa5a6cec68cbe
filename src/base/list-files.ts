import { existsSync, readdirSync } from "node:fs";
import { posix, resolve } from "node:path";

/**
 * The files below `folder`, as paths from `root`. No symbolic link is followed, because one may lead
 * anywhere. To search for files to edit, use `OwnFiles`.
 */
export function listFiles(
  root: string,
  folder: string,
  enters: (folder: string) => boolean = () => true,
  { withLinks = false } = {},
): string[] {
  if (!existsSync(resolve(root, folder))) return [];
  return readdirSync(resolve(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (!entry.isDirectory()) return entry.isFile() || withLinks ? path : [];
    return enters(path) ? listFiles(root, path, enters, { withLinks }) : [];
  });
}
