import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { refuseLargeFile, textOf } from "../../base/disk.js";
import { InputError } from "../../base/errors.js";
import type { Source } from "../../base/source.js";
import { type GitObject, readObjects } from "./objects.js";
import { gitCommand, Repository } from "./repository.js";
import { findCommitId } from "./revisions.js";

/** As many as Linux follows in one path. */
const MAX_LINKS = 40;

export function isJsonOrMarkdown(path: string): boolean {
  return /\.(?:json|mdx?|markdown)$/i.test(path);
}

/** Where a path leads, past symbolic links and into submodules. */
interface ResolvedPath {
  commit: Commit;
  path: string;
  kind: "file" | "folder";
}

/** The files of one commit, as a checkout has them. Paths start from the top of the repository. */
export class Commit {
  private readonly objects = new Map<string, GitObject | number | undefined>();
  private readonly submodules = new Map<string, Commit>();

  /** `name` comes before the colon in the names of its sources. */
  constructor(
    readonly repository: Repository,
    readonly id: string,
    readonly name = id.slice(0, 7),
  ) {}

  /** Reads these paths and the folders above them in one process, which saves one for each. */
  preload(paths: readonly string[]): void {
    const wanted = new Set<string>();
    for (const path of paths) {
      const parts = partsOf(path);
      if (!parts) continue;
      for (let length = 0; length <= parts.length; length++) {
        wanted.add(parts.slice(0, length).join("/"));
      }
    }
    const unread = [...wanted].filter((path) => !this.objects.has(path));
    if (unread.length === 0) return;
    const names = unread.map((path) => `${this.id}:${path}`);
    const objects = readObjects(this.repository, names);
    for (const [index, path] of unread.entries()) this.objects.set(path, objects[index]);
  }

  /** Every JSON and Markdown file at or under `paths`. */
  load(paths: readonly string[]): string[] {
    this.preload(paths);
    return paths.flatMap((path) => this.listAt(path, []));
  }

  /** The entries of a folder. */
  namesIn(path: string): string[] {
    const target = this.resolve(path);
    const folder = target?.kind === "folder" && target.commit.read(target.path);
    return folder instanceof Map ? [...folder.keys()] : [];
  }

  kindOf(path: string): "file" | "folder" | undefined {
    return this.resolve(path)?.kind;
  }

  open(path: string): Source | undefined {
    const target = this.resolve(path);
    if (!target) return undefined;
    const name = `${this.name}:${path}`;
    const bytes = target.commit.read(target.path);
    if (bytes instanceof Map) throw new InputError(`${name} is a folder, not a file.`);
    return {
      name,
      text: textOf(name, bytes),
      openRelative: (relative) => this.open(posix.join(posix.dirname(path), relative)),
    };
  }

  private listAt(path: string, above: readonly GitObject[]): string[] {
    const target = this.resolve(path);
    if (!target) return [];
    if (target.kind === "file") return isJsonOrMarkdown(path) ? [path] : [];
    const folder = target.commit.read(target.path);
    // A link can lead back to a folder above it.
    if (!(folder instanceof Map) || above.includes(folder)) return [];
    const names = [...folder].flatMap(([name, { kind }]) =>
      kind !== "file" || isJsonOrMarkdown(name) ? name : [],
    );
    target.commit.preload(names.map((name) => posix.join(target.path, name)));
    return names.flatMap((name) => this.listAt(posix.join(path, name), [...above, folder]));
  }

  private resolve(path: string, links = 0): ResolvedPath | undefined {
    const parts = partsOf(path);
    if (!parts || links > MAX_LINKS) return undefined;
    let here: ResolvedPath = { commit: this, path: "", kind: "folder" };
    for (const [index, name] of parts.entries()) {
      // Nothing is read for a path that a known folder rules out.
      if (!this.objects.has(here.path)) this.preload([path]);
      const folder = this.read(here.path);
      const entry = folder instanceof Map ? folder.get(name) : undefined;
      if (!entry) return undefined;
      const [next, rest] = [posix.join(here.path, name), parts.slice(index + 1).join("/")];
      if (entry.kind === "submodule") return this.submodule(next, entry.id).resolve(rest, links);
      if (entry.kind === "link") {
        const target = this.read(next).toString();
        if (posix.isAbsolute(target)) return undefined;
        return this.resolve(posix.join(here.path, target, rest), links + 1);
      }
      here = { commit: this, path: next, kind: entry.kind };
    }
    return here;
  }

  /** For a path that the commit is known to have. */
  private read(path: string): GitObject {
    this.preload([path]);
    const object = this.objects.get(path);
    if (typeof object === "number") refuseLargeFile(`${this.name}:${path}`, object);
    else if (object) return object;
    throw new InputError(
      `git cannot read ${this.name}:${path}. See what the repository lacks:\n${gitCommand("fsck")}`,
    );
  }

  private submodule(path: string, id: string): Commit {
    const known = this.submodules.get(path);
    if (known) return known;
    const folder = join(this.repository.root, path);
    // Where the submodule is no longer checked out, its commit can be fetched into this repository.
    const isCheckedOut = existsSync(join(folder, ".git"));
    const repository = isCheckedOut ? new Repository(folder) : this.repository;
    if (!findCommitId(repository, id)) {
      const source = isCheckedOut ? repository.remote() : this.submoduleUrl(path);
      const fetch = ["-C", repository.root, "fetch", "--", source ?? "URL", id];
      throw new InputError(
        `${this.name} has ${path} as a submodule, at a commit that this clone lacks. Fetch it:\n${gitCommand(...fetch)}`,
      );
    }
    const commit = new Commit(repository, id, `${this.name}:${path}`);
    this.submodules.set(path, commit);
    return commit;
  }

  private submoduleUrl(path: string): string | undefined {
    const args = ["config", "--blob", `${this.id}:.gitmodules`, `submodule.${path}.url`];
    return this.repository.tryRead(args);
  }
}

/** Undefined for a path that leaves the repository, or that git's batch mode cannot be asked for. */
function partsOf(path: string): string[] | undefined {
  const parts = posix.normalize(path).split("/");
  if (parts[0] === ".." || /[\r\n\0]/.test(path)) return undefined;
  return parts.filter((part) => part !== "" && part !== ".");
}
