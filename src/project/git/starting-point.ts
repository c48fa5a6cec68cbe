import { InputError, ifReadable } from "../../base/errors.js";
import { Branches } from "./branches.js";
import { Commit } from "./commit.js";
import { branchRefspec, type Repository } from "./repository.js";
import { findCommitId, requireCommitId } from "./revisions.js";

/** What a CI service knows of the work that it checks. */
export interface CiContext {
  /** In CI the work is committed, so HEAD is part of it. Elsewhere it may be the uncommitted edits. */
  isCi?: boolean;
  /** The branch that the pull request is to be merged into. */
  targetBranch?: string;
  /** The last commit of the pull request. HEAD is usually a merge of it. */
  proposedCommit?: string;
  defaultBranch?: string;
  /** On a push to the default branch, the commit that it was at before: all zeros if it is new. */
  previousCommit?: string;
}

export interface StartingPoint {
  commit: Commit;
  /** Such as "main (1a2b3c4)". */
  description: string;
  /** Whether it is known to be the commit that is checked out. */
  isHead?: boolean;
}

const LET_CHECK_FIND_IT = "Let `check` find the baseline:\n  mcp-extension check";

export function pointAt(repository: Repository, id: string, name: string): StartingPoint {
  const commit = new Commit(repository, id);
  return { commit, description: id.startsWith(name) ? name : `${name} (${commit.name})` };
}

/** The commit that the user gave with `--against` or `--base`. */
export function namedPoint(repository: Repository, revision: string, ci: CiContext): StartingPoint {
  const point = pointAt(repository, requireCommitId(repository, revision), revision);
  if (!ci.isCi) return point;
  const contains = (work: string | undefined) =>
    work !== undefined && isAncestor(repository, work, point.commit.id);
  if (!contains("HEAD") && !contains(ci.proposedCommit)) return point;
  throw ownBaseline(point, knowsStart(ci));
}

/** Where CI knows how far back the work goes, a base in the middle of it would hide its start. */
export function requireBeforeWork({ commit, description }: StartingPoint, ci: CiContext): void {
  const { repository, id } = commit;
  // `--base` is also the remedy for a clone in which that start cannot be found.
  const [start] = ifReadable(() => findStartingPoint(repository, ci));
  const shared = start && repository.find(["merge-base", "HEAD", id]);
  if (!shared || isAncestor(repository, shared, start.commit.id)) return;
  throw new InputError(
    `The base, ${description}, already has part of the work that this CI run is to check, so a break in that part would pass. ${LET_CHECK_FIND_IT}`,
  );
}

/** Whether CI names the commit or branch that the work started from. */
export function knowsStart({ targetBranch, previousCommit }: CiContext): boolean {
  return targetBranch !== undefined || previousCommit !== undefined;
}

function isAncestor(repository: Repository, earlier: string, later: string): boolean {
  return repository.tryRead(["merge-base", "--is-ancestor", "--", earlier, later]) !== undefined;
}

/** The last commit that is not part of the work under review. Undefined if there is none yet. */
export function findStartingPoint(
  repository: Repository,
  ci: CiContext,
): StartingPoint | undefined {
  if (ci.previousCommit) return pointBeforePush(repository, ci.previousCommit);
  const branches = new Branches(repository);
  const head = branches.current
    ? branches.localTip(branches.current)
    : findCommitId(repository, "HEAD");
  if (!head && branches.isEmpty && !ci.targetBranch) return undefined;
  const named = ci.targetBranch ?? ci.defaultBranch;
  const { name, isGuess } = named ? { name: named, isGuess: false } : branches.findDefault(head);
  const point = forkPoint(repository, branches, name, head);
  if (point.commit.id !== head) return point;

  // HEAD is on that branch already. That is normal for someone who edits, and is where work hides.
  if (ci.isCi && ci.targetBranch) throw ownBaseline(point, false);
  if ((isGuess || (ci.isCi && !named)) && branches.firstBranch()) return { ...point, isHead: true };
  if (isGuess) throw branches.unknownDefault();
  if (!ci.isCi) return { ...point, isHead: true };
  const parent = findCommitId(repository, "HEAD^");
  if (!parent && !repository.isShallow()) return { ...point, isHead: true };
  if (!named) throw ownBaseline(point, false);
  // GitHub would have named a push, so this run is for a tag, a schedule or the like.
  if (parent) return pointAt(repository, parent, "the commit before HEAD");
  throw missingHistory(repository, name, "is too shallow to show the commit before HEAD");
}

function pointBeforePush(repository: Repository, previous: string): StartingPoint | undefined {
  if (/^0+$/.test(previous)) return undefined;
  const id = findCommitId(repository, previous);
  if (id) return pointAt(repository, id, "the commit before this push");
  const fetch = repository.fetchCommand(repository.remote() ?? "origin", previous);
  throw new InputError(
    [
      "This clone lacks the commit before this push, because it is shallow or the push was forced. Fetch it, in a step that has the repository's credentials:",
      fetch,
      "If the server has dropped that commit, the next push is compared with this one.",
    ].join("\n"),
  );
}

/** Where `head` left the branch. Commits of a branch that has a remote are under review until pushed. */
function forkPoint(
  repository: Repository,
  branches: Branches,
  branch: string,
  head: string | undefined,
): StartingPoint {
  const local = branches.localTip(branch);
  const tip = branches.remoteTip(branch) ?? local;
  if (!tip) throw missingHistory(repository, branch, `does not have the branch ${branch}`);
  const name = tip === local ? branch : `${branches.remote}/${branch}`;
  const fork = head && head !== tip ? repository.find(["merge-base", head, tip]) : tip;
  if (fork && fork !== tip) return pointAt(repository, fork, `the merge base with ${name}`);
  if (fork || !repository.isShallow()) return pointAt(repository, tip, name);
  throw missingHistory(repository, branch, `is too shallow to show where it left ${branch}`);
}

function missingHistory(repository: Repository, branch: string, problem: string): InputError {
  const remote = repository.remote();
  const advice = remote
    ? `Fetch it:\n${repository.fetchCommand(remote, branchRefspec(remote, branch))}`
    : "It has no remote to fetch from, so run `check` in a full clone.";
  return new InputError(
    `There is nothing to compare with, because this clone ${problem}. ${advice}`,
  );
}

function ownBaseline({ description }: StartingPoint, ciKnowsBetter: boolean): InputError {
  const advice = ciKnowsBetter
    ? LET_CHECK_FIND_IT
    : "Name the last commit before the work. For work of one commit, that is:\n  mcp-extension check --base HEAD~1";
  return new InputError(
    `The baseline, ${description}, already has the work that this CI run is to check, so any change would pass. ${advice}`,
  );
}
