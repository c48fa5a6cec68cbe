import { existsSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../../base/errors.js";
import { findRepositoryRoot, isWithin, pathFrom } from "../../base/paths.js";
import { gitCommand, Repository } from "./repository.js";

export function isIgnored(repository: Repository, file: string): boolean {
  const path = pathFrom(repository.root, file);
  return repository.tryRead(["check-ignore", "--quiet", "--", `./${path}`]) !== undefined;
}

/** A file that git does not track is missing from every baseline, so any change to it would pass. */
export function requireTracked(repository: Repository, file: string): void {
  const name = pathFrom(repository.root, file);
  if (!existsSync(file)) throw new InputError(`${name} does not exist. Restore it.`);
  const [top, real] = [realpathSync(repository.root), realpathSync(file)];
  if (!isWithin(top, real)) {
    throw new InputError(
      `${name} is behind a link that leaves the repository, so git has no earlier version to compare with. Replace the link with a copy or a submodule.`,
    );
  }
  // The repository that holds the file has to be tracked too, as a submodule.
  for (let path = real; path !== top; ) {
    const root = findRepositoryRoot(dirname(path)) ?? top;
    const relative = pathFrom(root, path);
    if (!new Repository(root).find(["--literal-pathspecs", "ls-files", "--", relative])) {
      // The files beside it are part of the same schema or spec.
      const whole = path === real ? pathFrom(root, dirname(path)) || relative : relative;
      throw new InputError(
        `git does not track ${name}, so it has no earlier version to compare with. Add it, and commit:\n${gitCommand("-C", root, "add", "--force", "--", whole)}`,
      );
    }
    path = root;
  }
}
