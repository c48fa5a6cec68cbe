import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

/**
 * The files below `folder`, as paths from `root`. Symbolic links are left out, because one may lead
 * anywhere. To search for files to edit, use `OwnFiles`.
 */
export function listFiles(
  root: string,
  folder: string,
  enters: (folder: string) => boolean = () => true,
): string[] {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = folder ? `${folder}/${entry.name}` : entry.name;
    if (entry.isDirectory()) return enters(path) ? listFiles(root, path, enters) : [];
    return entry.isFile() ? [path] : [];
  });
}
