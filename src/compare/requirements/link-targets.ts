import { posix } from "node:path";
import type { ListedSource } from "../../extension/listed-source.js";
import { splitDestination } from "../../markdown/edit/links.js";

const DATED_FOLDER = /(?<=^|[/:])\d{4}-\d\d-\d\d(?=$|\/)/g;

interface Link {
  file: ListedSource;
  href: string;
}

/** Whether two links differ only as `release` rewrites one: to the release's copy, or from its folder. */
export function isSameProjectLink(old: Link, now: Link): boolean {
  const [a, b] = [asInDraft(old), asInDraft(now)];
  if (!a.path || !b.path || a.rest !== b.rest) return false;
  if (a.path === b.path || (a.target !== undefined && a.target === b.target)) return true;
  if (isSamePath(a.folder, b.folder))
    return posix.join(a.folder, a.path) === posix.join(a.folder, b.path);
  return isSamePath(posix.join(a.folder, a.path), posix.join(b.folder, b.path));
}

function asInDraft({ file, href }: Link): {
  folder: string;
  path: string;
  rest: string;
  target?: string;
} {
  const folder = posix.dirname(file.name.replace(/^.*:/, ""));
  const ownDate = folder.match(DATED_FOLDER)?.at(-1);
  const undated = (path: string) =>
    path.replace(DATED_FOLDER, (date) => (date === ownDate ? "draft" : date));
  const [path, rest] = splitDestination(href);
  const target = path.startsWith("/") ? undefined : file.targetInDraft?.(path);
  return { folder: undated(folder), path: undated(path), rest, target };
}

/** A file in a commit is named from the repository's root, which can lie above the project's. */
function isSamePath(a: string, b: string): boolean {
  return `/${a}`.endsWith(`/${b}`) || `/${b}`.endsWith(`/${a}`);
}
