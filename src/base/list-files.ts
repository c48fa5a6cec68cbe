import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

interface ListOptions {
  enters?(folder: string): boolean;
  /** Off for callers that edit the files: a link may lead out of the project or into a release. */
  followFileLinks?: boolean;
}

/** The files below `folder`, as paths from `root`. */
export function listFiles(root: string, folder: string, options: ListOptions = {}): string[] {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = folder ? `${folder}/${entry.name}` : entry.name;
    if (entry.isDirectory())
      return options.enters?.(path) === false ? [] : listFiles(root, path, options);
    const target = options.followFileLinks
      ? statSync(join(root, path), { throwIfNoEntry: false })
      : entry;
    return target?.isFile() ? [path] : [];
  });
}
