import { statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/errors.js";
import { branchRefspec, gitCommand, type Repository } from "./repository.js";

const USUAL_DEFAULTS = ["main", "master", "trunk"];

export interface DefaultBranch {
  name: string;
  /** Only its name speaks for it. */
  isGuess?: boolean;
}

/** The local branches and those of the clone's remote. The usual cases take one git process. */
export class Branches {
  /** Undefined on a detached HEAD and before the first commit. */
  readonly current: string | undefined;
  /** The remote that branches were fetched from or pushed to. */
  readonly remote: string | undefined;
  private readonly tips = new Map<string, string>();
  private readonly remoteHead: string | undefined;

  constructor(private readonly repository: Repository) {
    const format = "--format=%(HEAD)%00%(refname)%00%(objectname)%00%(symref)";
    const refs = repository.read(["for-each-ref", format, "refs/heads", "refs/remotes"]).toString();
    if (refs.includes("\0refs/remotes/origin/")) this.remote = "origin";
    else if (refs.includes("\0refs/remotes/")) this.remote = repository.remote();
    for (const line of refs.split("\n")) {
      const [mark, ref = "", id = "", target] = line.split("\0");
      if (mark === "*") this.current = this.nameOf(ref);
      if (target && this.nameOf(ref) === "HEAD") this.remoteHead = this.nameOf(target);
      else if (id) this.tips.set(ref, id);
    }
  }

  get isEmpty(): boolean {
    return this.tips.size === 0;
  }

  localTip(branch: string): string | undefined {
    return this.tips.get(`refs/heads/${branch}`);
  }

  remoteTip(branch: string): string | undefined {
    return this.tips.get(`refs/remotes/${this.remote}/${branch}`);
  }

  findDefault(head: string | undefined): DefaultBranch {
    if (this.remoteHead) return { name: this.usualBranchOfWorkingCopy(head) ?? this.remoteHead };
    const names = new Set([...this.tips.keys()].flatMap((ref) => this.nameOf(ref) ?? []));
    const usual =
      USUAL_DEFAULTS.find((name) => this.remoteTip(name)) ??
      USUAL_DEFAULTS.find((name) => this.localTip(name));
    if (usual && names.size === 1 && !this.mayHaveFetched()) return { name: usual };
    // The user's global setting is about new repositories, and says nothing of this one.
    const named = this.repository.find(["config", "--local", "init.defaultBranch"]);
    if (named) return { name: named };
    if (usual) return { name: usual, isGuess: this.mayHaveFetched() };
    const first = this.firstBranch();
    if (first) return { name: first };
    throw this.unknownDefault();
  }

  /** The branch of the first commit, if that was made here and not fetched. */
  firstBranch(): string | undefined {
    const args = ["log", "--walk-reflogs", "--branches", "--grep-reflog=^commit (initial)"];
    const entries = this.repository.tryRead([...args, "--basic-regexp", "--format=%gd"]);
    return (
      entries
        ?.split("\n")
        .at(-1)
        ?.replace(/@\{.*$/, "") || undefined
    );
  }

  unknownDefault(): InputError {
    const { repository, current } = this;
    const remote = this.remote ?? repository.remote();
    const problem = "Cannot tell which branch is the default one, to compare with.";
    const setting = gitCommand("config", "init.defaultBranch", "BRANCH");
    return new InputError(
      remote
        ? [
            `${problem} Ask the remote:`,
            repository.fetchCommand(remote, branchRefspec(remote, "*")),
            gitCommand("remote", "set-head", remote, "--auto"),
            `If it cannot say, name the branch with \`${setting.trim()}\`.`,
          ].join("\n")
        : `${problem} ${current ? "Name it" : "Fetch it, and name it"}:\n${setting}`,
    );
  }

  /** A fetch by address leaves only FETCH_HEAD. In a linked working tree, that is kept elsewhere. */
  private mayHaveFetched(): boolean {
    const stat = (path: string) =>
      statSync(join(this.repository.root, path), { throwIfNoEntry: false });
    return Boolean(this.remote || stat(".git")?.isFile() || stat(".git/FETCH_HEAD"));
  }

  /** In a clone of a folder, the remote's HEAD is only the branch that was checked out there. */
  private usualBranchOfWorkingCopy(head: string | undefined): string | undefined {
    const { remote = "", remoteHead = "", repository } = this;
    const isWork = remoteHead === this.current || this.remoteTip(remoteHead) === head;
    if (!isWork || USUAL_DEFAULTS.includes(remoteHead)) return undefined;
    const url = repository.find(["config", `remote.${remote}.url`]) ?? "";
    if (!/^(?:file:|[/.]|[A-Za-z]:[\\/])/.test(url) || /[^\\/]\.git\/?$/.test(url))
      return undefined;
    const heads = repository.tryRead(["ls-remote", "--heads", "--", remote])?.split(/\s+/);
    return USUAL_DEFAULTS.find((name) => heads?.includes(`refs/heads/${name}`));
  }

  private nameOf(ref: string): string | undefined {
    const prefix = ["refs/heads/", `refs/remotes/${this.remote}/`].find((start) =>
      ref.startsWith(start),
    );
    return prefix && ref.slice(prefix.length);
  }
}
