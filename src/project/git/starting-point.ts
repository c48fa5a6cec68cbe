import { InputError } from "../../base/errors.js";
import { Branches } from "./branches.js";
import { Commit, findCommitId, requireCommitId } from "./commit.js";
import { branchRefspec, type Repository } from "./repository.js";

/** What a CI service knows of the work that it checks. */
export interface CiContext {
  /** The branch that the pull request is to be merged into. */
  targetBranch?: string;
  defaultBranch?: string;
  /** On a push to the default branch, the commit that it was at before. */
  previousCommit?: string;
}

export interface StartingPoint {
  commit: Commit;
  /** Such as "main (1a2b3c4)". */
  description: string;
}

export function pointAt(repository: Repository, id: string, name: string): StartingPoint {
  const commit = new Commit(repository, id);
  return { commit, description: id.startsWith(name) ? name : `${name} (${commit.name})` };
}

/** The last commit that is not part of the work under review. Undefined before the first commit. */
export function findStartingPoint(
  repository: Repository,
  { targetBranch, defaultBranch, previousCommit }: CiContext,
): StartingPoint | undefined {
  if (previousCommit) {
    const id = requireCommitId(repository, previousCommit);
    return pointAt(repository, id, "the commit before this push");
  }
  const branches = new Branches(repository);
  const head = branches.current
    ? branches.localTip(branches.current)
    : findCommitId(repository, "HEAD");
  if (!head && branches.isEmpty) return undefined;
  const branch = targetBranch ?? defaultBranch ?? branches.findDefault();
  if (!branch) return head ? pointAt(repository, head, "HEAD") : undefined;

  const { remote } = branches;
  const [local, shared] = [branches.localTip(branch), branches.remoteTip(branch)];
  // Commits of the branch that is checked out are under review until they are pushed.
  const onlyShared = shared && (targetBranch || branch === branches.current);
  const tips = [shared, onlyShared ? undefined : local].filter((tip) => tip !== undefined);
  const nameOf = (id: string) =>
    id === local || !shared ? branch : `${remote ?? "origin"}/${branch}`;

  const [tip] = tips;
  if (!tip) throw missingHistory(repository, remote, branch, `does not have the branch ${branch}`);
  const fork =
    head && (tips.includes(head) ? head : repository.find(["merge-base", head, ...tips]));
  if (fork) {
    const name = tips.includes(fork) ? nameOf(fork) : `the merge base with ${nameOf(tip)}`;
    return pointAt(repository, fork, name);
  }
  if (!head || !repository.isShallow()) return pointAt(repository, tip, nameOf(tip));
  throw missingHistory(
    repository,
    remote,
    branch,
    `is too shallow to show where it left ${branch}`,
  );
}

function missingHistory(
  repository: Repository,
  remote = "origin",
  branch: string,
  problem: string,
): InputError {
  const command = repository.fetchCommand(remote, branchRefspec(remote, branch));
  return new InputError(
    `There is nothing to compare with, because this clone ${problem}. Fetch it:\n${command}`,
  );
}
