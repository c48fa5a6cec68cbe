import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { listFiles } from "../base/list-files.js";
import { pathFrom, realPathFrom, realPathOf } from "../base/paths.js";
import { type IgnoreTest, readIgnored } from "./git/ignored.js";
import { checksPath, findDates, layoutOf, pathsIn, releaseRoots, type Version } from "./layout.js";
import { MANIFEST_FILE } from "./manifest.js";
import { findWorkspace, listFolder, type Project, projectsOf } from "./project.js";

/** The files that commands know by name. Authors ignore some of them, such as generated code. */
const FIXED_PLACES =
  /^(?:(?:mcp-extension|package|package-lock|npm-shrinkwrap)\.json|CHANGELOG\.md|pnpm-workspace\.yaml|\.gitignore|src\/generated\/.*|\.mcp-extension\/state\.json|(?:vendor|\.mcp-extension)\/[^/]*\.tgz)$/;

/** Which files in a folder a command may change. A `file` is an absolute, real path. */
export class OwnFiles {
  readonly root: string;
  readonly #projects: Project[];
  readonly #otherOwners = new Map<string, string | undefined>();
  #releases?: Map<string, Version>;
  #ignoreTest?: IgnoreTest;

  /** Any folder will do. One without a manifest has no releases, and may hold projects. */
  constructor(folder: string) {
    this.root = realPathOf(folder);
    const workspace = existsSync(join(folder, MANIFEST_FILE)) && findWorkspace(folder);
    this.#projects = workspace ? projectsOf(workspace) : [];
  }

  /** The release that holds the file, or has a link to it. */
  releaseOf(file: string): Version | undefined {
    this.#releases ??= findReleases(this.#projects);
    if (this.#releases.size === 0) return undefined;
    for (let path = file; path !== dirname(path); path = dirname(path)) {
      if (this.#releases.has(path)) return this.#releases.get(path);
    }
    return undefined;
  }

  /** Why the file belongs to somebody else, and what to do about it. */
  whyForeign(file: string): string | undefined {
    const path = realPathFrom(this.root, file);
    if (path === undefined) {
      return `a link leads to ${file}, outside the project. Replace the link with a copy.`;
    }
    for (let folder = posix.dirname(path); folder !== "."; folder = posix.dirname(folder)) {
      const owner = this.#otherOwnerOf(folder);
      if (owner) return `${folder} is ${owner}. Keep the file in this project.`;
    }
    // A new file replaces nothing.
    if (!existsSync(file) || !this.isIgnored(file)) return undefined;
    return "git ignores it, and so could not restore it. Add it to git, or move it away.";
  }

  /** False for the files that the manifest or a command names, whatever git says of them. */
  isIgnored(file: string): boolean {
    const path = realPathFrom(this.root, file);
    if (path === undefined || FIXED_PLACES.test(path)) return false;
    const isNamed = this.#projects
      .flatMap(namedPaths)
      .some((named) => realPathOf(resolve(this.root, named)) === file);
    return !isNamed && this.#isIgnored(path);
  }

  /** For a command that searches: the files below `folder` that it may change, without links. */
  list(folder = "", enters: (folder: string) => boolean = () => true): string[] {
    const start = realPathOf(join(this.root, folder));
    if (!existsSync(start) || (start !== this.root && this.whyForeign(start))) return [];
    const realOf = (path: string) => join(start, posix.relative(`/${folder}`, `/${path}`));
    const isOwn = (path: string, end = "") =>
      !this.releaseOf(realOf(path)) && !this.#isIgnored(pathFrom(this.root, realOf(path)) + end);
    const isOwnFolder = (path: string) =>
      enters(path) && !this.#otherOwnerOf(path) && isOwn(path, "/");
    return listFiles(this.root, folder, isOwnFolder).filter((path) => isOwn(path));
  }

  #otherOwnerOf(folder: string): string | undefined {
    if (!this.#otherOwners.has(folder)) this.#otherOwners.set(folder, this.#findOtherOwner(folder));
    return this.#otherOwners.get(folder);
  }

  #findOtherOwner(folder: string): string | undefined {
    const has = (name: string) => existsSync(join(this.root, folder, name));
    if (posix.basename(folder) === ".git") return "git's own folder";
    const isBare = ["HEAD", "objects", "refs"].every(has);
    if (isBare || has(".git")) return "another git repository";
    return this.#projects.length > 0 && has(MANIFEST_FILE) ? "another project" : undefined;
  }

  #isIgnored(path: string): boolean {
    this.#ignoreTest ??= readIgnored(this.root, MANIFEST_FILE);
    return this.#ignoreTest(path);
  }
}

function namedPaths({ manifest }: Project): string[] {
  return [...pathsIn(layoutOf(manifest)), checksPath(manifest), ...manifest.seps];
}

/** By the real path of each release's folders and files, and of what their links lead to. */
function findReleases(projects: readonly Project[]): Map<string, Version> {
  const releases = new Map<string, Version>();
  const add = (path: string, date: Version): void => {
    const real = realPathOf(path);
    if (releases.has(real)) return;
    releases.set(real, date);
    if (!existsSync(real) || !statSync(real).isDirectory()) return;
    for (const entry of readdirSync(real, { withFileTypes: true })) {
      if (!entry.isFile()) add(join(real, entry.name), date);
    }
  };
  for (const { root, manifest } of projects) {
    for (const date of findDates(manifest, (folder) => listFolder(root, folder))) {
      for (const path of releaseRoots(manifest, date)) add(join(root, path), date);
    }
  }
  return releases;
}
