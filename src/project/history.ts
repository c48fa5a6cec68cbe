import { InputError } from "../base/errors.js";
import { type Editions, editionsInCommit } from "./editions.js";
import { findCommitId, requireCommitId } from "./git/commit.js";
import { gitCommand, Repository } from "./git/repository.js";
import { findRepositoryRoot, pathFrom } from "./git/repository-root.js";
import {
  type CiContext,
  findStartingPoint,
  pointAt,
  type StartingPoint,
} from "./git/starting-point.js";
import { type Project, releaseDates } from "./project.js";

/** The project as git has it from before the work under review. */
export type Past = StartingPoint & Editions;

/** The past at `revision`, or at the work's starting point. Undefined if git has no such project. */
export function readPast(
  project: Project,
  revision?: string,
  ci: CiContext = {},
): Past | undefined {
  const root = findRepositoryRoot(project.root);
  const isDate = revision !== undefined && /^\d{4}-\d\d-\d\d$/.test(revision);
  if (isDate && !(root && findCommitId(new Repository(root), revision))) {
    const dates = releaseDates(project).join(", ") || "none";
    throw new InputError(
      `${revision} is neither a release nor a git revision. Releases: ${dates}.`,
    );
  }
  if (!root) {
    if (revision === undefined) return undefined;
    throw new InputError(`Cannot read ${revision}: the project is not in a git repository.`);
  }
  const repository = new Repository(root);
  const pastAt = (point: StartingPoint | undefined) => {
    const editions = point && editionsInCommit(project, point.commit);
    return editions && { ...point, ...editions };
  };
  const start =
    revision === undefined
      ? findStartingPoint(repository, ci)
      : pointAt(repository, requireCommitId(repository, revision), revision);
  const past = pastAt(start);
  if (past || !start) return past;

  // The project is younger than the starting point, so its own last commit is all there is.
  const head = findCommitId(repository, "HEAD");
  const own =
    head && head !== start.commit.id ? pastAt(pointAt(repository, head, "HEAD")) : undefined;
  if (!own) return undefined;
  if (revision === undefined) {
    return {
      ...own,
      description: `${own.description}, since ${start.description} lacks the project`,
    };
  }
  const log = gitCommand("log", "--oneline", "--", `:/${pathFrom(root, project.root)}`);
  throw new InputError(
    `${start.description} does not have this project. List the commits that do:\n${log}`,
  );
}
