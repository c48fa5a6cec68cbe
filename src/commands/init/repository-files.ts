import { statSync } from "node:fs";
import { join, posix } from "node:path";
import { decodeFragment } from "../../base/decode-fragment.js";
import { readSource } from "../../base/disk.js";
import { ifReadable } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import type { Source } from "../../base/source.js";
import { Repository } from "../../project/git/repository.js";
import { DRAFT, isDate } from "../../project/layout.js";
import { VERSION } from "../../project/manifest.js";

const NOT_THE_EXTENSION =
  /(?:^|\/)(?:\.[^/]*|node_modules|vendor|third_party|dist|examples?|samples?|tests?|__tests__|fixtures|templates?)\//;

/** The files that git tracks or would add, without those of examples, tests and dependencies. */
export class RepositoryFiles {
  readonly paths: string[];
  /** Those that were asked for, and are binary, too large or nested too deeply. */
  readonly unread = new Set<string>();
  private readonly all: string[];
  private readonly sources = new Map<string, Source>();

  constructor(readonly root: string) {
    const listed = new Repository(root)
      .read(["ls-files", "-z", "--cached", "--others", "--exclude-standard"])
      .toString()
      .split("\0");
    this.all = [...new Set(listed)]
      .filter((path) => /\.(?:mdx?|markdown|json|ts)$/i.test(path))
      .filter((path) => statSync(join(root, path), { throwIfNoEntry: false })?.isFile())
      .sort();
    this.paths = this.all.filter((path) => !NOT_THE_EXTENSION.test(path));
  }

  /** Takes in a file or folder that the user names, wherever it is. */
  including(named: string): this {
    const known = new Set(this.paths);
    this.paths.push(...this.all.filter((path) => isAt(named, path) && !known.has(path)));
    return this;
  }

  /** Without the earlier versions of each file. */
  get latest(): string[] {
    return [...groupBy(this.paths, patternOf).values()].flatMap(latestOf);
  }

  /** A file that cannot be read is empty. */
  read(path: string): Source {
    const known = this.sources.get(path);
    if (known) return known;
    const [read] = ifReadable(() => readSource(path, this.root));
    if (!read) this.unread.add(path);
    const source = read ?? { name: path, text: "" };
    this.sources.set(path, source);
    return source;
  }
}

/** The path with `{version}` for its innermost `draft` or date, and what was there. */
export function splitVersion(path: string): { pattern: string; version: string } {
  const parts = path.split("/");
  const stemOf = (part: string) => part.replace(/\.(?:mdx?|markdown|json|ts)$/i, "");
  const index = parts.findLastIndex((part) => stemOf(part) === DRAFT || isDate(stemOf(part)));
  const part = parts[index];
  if (part === undefined) return { pattern: path, version: DRAFT };
  const version = stemOf(part);
  return { pattern: parts.with(index, part.replace(version, VERSION)).join("/"), version };
}

/** Of the paths with one pattern, the draft's or else the newest. */
export function latestOf(paths: readonly string[]): string[] {
  const latest = paths
    .map((path) => splitVersion(path).version)
    .sort()
    .at(-1);
  return paths.filter((path) => splitVersion(path).version === latest);
}

/** The path as the manifest names it. */
export function patternOf(path: string): string {
  return splitVersion(path).pattern;
}

/** Whether a path is this file, or lies below this folder. */
export function isAt(place: string, path: string): boolean {
  return path === place || path.startsWith(`${place}/`);
}

/** The file that a link or `$ref` in the file `from` leads to. */
export function targetOf(from: string, href: string): string {
  const path = decodeFragment(href.replace(/[#?].*/s, ""));
  return posix.join(path.startsWith("/") ? "." : posix.dirname(from), path);
}
