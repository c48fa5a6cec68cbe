import { posix } from "node:path";
import { textOf } from "../../base/disk.js";
import { InputError } from "../../base/errors.js";
import type { Source } from "../../base/source.js";
import { branchRefspec, gitCommand, type Repository } from "./repository.js";

/** The files of one commit. Paths are relative to the top of the repository. */
export class Commit {
  private readonly contents = new Map<string, Buffer | "folder" | undefined>();

  /** `name` comes before the colon in the names of its sources. */
  constructor(
    readonly repository: Repository,
    readonly id: string,
    readonly name = id.slice(0, 7),
  ) {}

  /** Every file at or under `paths`. They are read at once, which saves a process for each. */
  load(paths: readonly string[]): string[] {
    const args = ["--literal-pathspecs", "ls-tree", "-r", "-z", "--name-only", this.id, "--"];
    const listed = this.repository
      .read([...args, ...paths])
      .toString()
      .split("\0")
      .filter((path) => /^[^\r\n]+\.(?:json|mdx?|markdown)$/i.test(path));
    this.readAll(listed);
    const lost = listed.find((path) => this.contents.get(path) === undefined);
    if (lost === undefined) return listed;
    throw new InputError(
      `git cannot read ${this.name}:${lost}. See what the repository lacks:\n${gitCommand("fsck")}`,
    );
  }

  kindOf(path: string): "file" | "folder" | undefined {
    if (/^\.\.(?:\/|$)|[\r\n]/.test(path)) return undefined;
    if (!this.contents.has(path)) this.readAll([path]);
    const content = this.contents.get(path);
    return content === undefined || content === "folder" ? content : "file";
  }

  open(path: string): Source | undefined {
    if (!this.kindOf(path)) return undefined;
    const name = `${this.name}:${path}`;
    const bytes = this.contents.get(path);
    if (bytes === undefined) return undefined;
    if (bytes === "folder") throw new InputError(`${name} is a folder, not a file.`);
    return {
      name,
      text: textOf(name, bytes),
      openRelative: (relative) => this.open(posix.join(posix.dirname(path), relative)),
    };
  }

  private readAll(paths: readonly string[]): void {
    if (paths.length === 0) return;
    const requests = paths.map((path) => `${this.id}:${path}\n`).join("");
    const output = this.repository.read(["cat-file", "--batch", "--follow-symlinks"], requests);
    let at = 0;
    for (const path of paths) {
      const start = output.indexOf("\n", at) + 1;
      // "<id> <type> <size>", "<kind of broken link> <size>", or the request and "missing".
      const [, type, size] =
        /^(?:[0-9a-f]+ )?([a-z]+) (\d+)\n$/.exec(output.toString("utf8", at, start)) ?? [];
      const end = start + Number(size ?? -1);
      if (type === "blob") this.contents.set(path, output.subarray(start, end));
      else this.contents.set(path, type === "tree" ? "folder" : undefined);
      at = end + 1;
    }
  }
}

export function findCommitId(repository: Repository, revision: string): string | undefined {
  // On standard input a revision cannot be taken for an option.
  if (!/^[^\r\n\0]+$/.test(revision)) return undefined;
  const peeled = revision.startsWith(":/") ? revision : `${revision}^{commit}`;
  const answer = repository.read(["cat-file", "--batch-check"], `${peeled}\n`).toString();
  return /^([0-9a-f]+) commit \d+\n$/.exec(answer)?.[1];
}

/** The commit that the user named, or an `InputError` with the command that would bring it in. */
export function requireCommitId(repository: Repository, revision: string): string {
  const id = findCommitId(repository, revision);
  if (id) return id;
  throw new InputError(`This clone has no revision ${revision}. ${advise(repository, revision)}`);
}

function advise(repository: Repository, revision: string): string {
  const list = `List the branches and tags:\n${gitCommand("log", "--all", "--oneline", "--decorate", "--simplify-by-decoration")}`;
  const remote = repository.remote();
  const name = revision.replace(/[~^].*$/, "");
  if (!remote || !/^\w[^\s:?*[\\]*$/.test(name)) return list;
  if (findCommitId(repository, `refs/remotes/${remote}/${revision}`)) {
    return `Name ${remote}/${revision} instead, or make a local branch of it:\n${gitCommand("branch", name, `${remote}/${name}`)}`;
  }
  const fetch = (refspec: string) => repository.fetchCommand(remote, refspec);
  const advice = "If the name is right, fetch it:";
  if (findCommitId(repository, name)) {
    return repository.isShallow()
      ? `${advice}\n${gitCommand("fetch", "--unshallow", remote)}`
      : list;
  }
  if (/^[0-9a-f]{40,64}$/.test(name)) return `${advice}\n${fetch(name)}`;
  if (/^[0-9a-f]{7,}$/.test(name)) return `${advice}\n${fetch(branchRefspec(remote, "*"))}`;
  if (name.startsWith(`${remote}/`)) {
    return `${advice}\n${fetch(branchRefspec(remote, name.slice(remote.length + 1)))}`;
  }
  // This form serves for a branch and for a tag.
  return `${advice}\n${fetch(`${name}:${name}`)}`;
}
