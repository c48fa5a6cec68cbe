import { InputError } from "../../base/errors.js";
import { branchRefspec, gitCommand, type Repository } from "./repository.js";

const USUAL_DEFAULTS = ["main", "master", "trunk"];

/** The local branches and those of the clone's remote. */
export class Branches {
  /** Undefined on a detached HEAD and before the first commit. */
  readonly current: string | undefined;
  readonly remote: string | undefined;
  private readonly tips = new Map<string, string>();
  private readonly remoteHead: string | undefined;
  private readonly settings: ReadonlyMap<string, string>;

  constructor(private readonly repository: Repository) {
    const format = "--format=%(HEAD)%00%(refname)%00%(objectname)%00%(symref)";
    const refs = repository.read(["for-each-ref", format, "refs/heads", "refs/remotes"]);
    this.settings = readSettings(repository);
    const remotes = [...this.settings.keys()].flatMap(
      (key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? [],
    );
    this.remote = remotes.includes("origin") ? "origin" : remotes[0];
    for (const line of refs.toString().split("\n")) {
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
    return this.tips.get(`refs/remotes/${this.remote ?? "origin"}/${branch}`);
  }

  /** Undefined if the repository has no branch at all. */
  findDefault(): string | undefined {
    if (this.remoteHead) return this.usualBranchOfWorkingCopy() ?? this.remoteHead;
    const names = new Set([...this.tips.keys()].flatMap((ref) => this.nameOf(ref) ?? []));
    const usual = [this.settings.get("init.defaultbranch"), ...USUAL_DEFAULTS].find(
      (name) => name && names.has(name),
    );
    if (usual) return usual;

    const { remote, repository } = this;
    const hasAllBranches = this.settings.get(`remote.${remote}.fetch`)?.includes("*");
    const isWhole = !remote || (hasAllBranches && names.size > 0 && !repository.isShallow());
    if (isWhole && names.size <= 1) return [...names][0];
    const first = isWhole ? this.firstBranch() : undefined;
    if (first) return first;
    throw new InputError(
      remote
        ? [
            "This clone does not have the default branch to compare with. Fetch it:",
            repository.fetchCommand(remote, branchRefspec(remote, "*")),
            gitCommand("remote", "set-head", remote, "--auto"),
          ].join("\n")
        : `Cannot tell which branch is the default one. Name it:\n${gitCommand("config", "init.defaultBranch", "BRANCH")}`,
    );
  }

  /** In a clone of a folder, the remote's HEAD is only the branch that was checked out there. */
  private usualBranchOfWorkingCopy(): string | undefined {
    const { remote = "", remoteHead = "" } = this;
    if (remoteHead !== this.current || USUAL_DEFAULTS.includes(remoteHead)) return undefined;
    const url = this.settings.get(`remote.${remote}.url`) ?? "";
    if (!/^(?:file:|[/.]|[A-Za-z]:[\\/])/.test(url) || /\.git\/?$/.test(url)) return undefined;
    const heads = this.repository.tryRead(["ls-remote", "--heads", "--", remote])?.split(/\s+/);
    return USUAL_DEFAULTS.find((name) => heads?.includes(`refs/heads/${name}`));
  }

  /** The branch on which the repository's first commit was made. */
  private firstBranch(): string | undefined {
    const args = ["log", "--walk-reflogs", "--branches", "--grep-reflog=^commit (initial)"];
    const entries = this.repository.tryRead([...args, "--basic-regexp", "--format=%gd"]);
    return (
      entries
        ?.split("\n")
        .at(-1)
        ?.replace(/@\{.*$/, "") || undefined
    );
  }

  private nameOf(ref: string): string | undefined {
    const prefix = ["refs/heads/", `refs/remotes/${this.remote ?? "origin"}/`].find((start) =>
      ref.startsWith(start),
    );
    return prefix && ref.slice(prefix.length);
  }
}

function readSettings(repository: Repository): Map<string, string> {
  const keys = String.raw`^(init\.defaultbranch|remote\..*\.(url|fetch))$`;
  const lines = repository.find(["config", "--get-regexp", keys])?.split("\n") ?? [];
  return new Map(lines.map((line) => [line.replace(/ .*/, ""), line.replace(/^\S* /, "")]));
}
