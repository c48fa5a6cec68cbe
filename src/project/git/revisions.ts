import { InputError } from "../../base/errors.js";
import { branchRefspec, gitCommand, type Repository } from "./repository.js";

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
