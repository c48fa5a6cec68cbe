import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { InputError } from "../base/errors.js";
import { findRepositoryRoot, pathFrom } from "../base/paths.js";
import { Extension } from "../extension/extension.js";
import { type Editions, editionsInCommit } from "./editions.js";
import { Commit } from "./git/commit.js";
import { gitCommand, Repository } from "./git/repository.js";
import { findCommitId } from "./git/revisions.js";
import {
  type CiContext,
  findStartingPoint,
  namedPoint,
  pointAt,
  type StartingPoint,
} from "./git/starting-point.js";
import { isIgnored, requireTracked } from "./git/tracking.js";
import { isDate, layoutOf, specPath } from "./layout.js";
import { type Project, releaseDates } from "./project.js";

/** The project as git has it from before the work under review. */
export type Past = StartingPoint & Editions;

const NO_REPOSITORY_IN_CI = `This CI run has no git repository, so there is nothing to compare with and any change would pass. Run \`check\` in a full clone. In GitHub Actions, install git first if the job has none, and use:
  - uses: actions/checkout@v6
    with:
      fetch-depth: 0`;

/** The commit that `revision` names, or the one that the work in `folder` started from. */
export function findStart(
  folder: string,
  revision: string | undefined,
  ci: CiContext,
): StartingPoint | undefined {
  const root = findRepositoryRoot(folder);
  if (!root) {
    if (ci.isCi) throw new InputError(NO_REPOSITORY_IN_CI);
    if (revision === undefined) return undefined;
    throw new InputError(`Cannot read ${revision}: the project is not in a git repository.`);
  }
  const repository = new Repository(root);
  return revision === undefined
    ? findStartingPoint(repository, ci)
    : namedPoint(repository, revision, ci);
}

/** The past at `revision`, or at the work's starting point. Undefined if the project is new. */
export function readPast(
  project: Project,
  revision?: string,
  ci: CiContext = {},
): Past | undefined {
  if (revision !== undefined && isDate(revision)) {
    const root = findRepositoryRoot(project.root);
    if (!(root && findCommitId(new Repository(root), revision))) {
      const dates = releaseDates(project).join(", ") || "none";
      throw new InputError(
        `${revision} is neither a release nor a git revision. Releases: ${dates}.`,
      );
    }
  }
  const start = findStart(project.root, revision, ci);
  if (!start) return undefined;
  const { repository } = start.commit;
  const past = pastAt(project, start);
  if (past) return past;

  const schema = join(
    project.root,
    layoutOf(project.manifest).schema[0] ?? specPath(project.manifest),
  );
  if (isIgnored(repository, schema)) requireTracked(repository, schema);
  // The project is younger than the starting point. Its own last commit can still judge an edit.
  const head = findCommitId(repository, "HEAD");
  const own = head && pastAt(project, pointAt(repository, head, "HEAD"));
  if (!own) return undefined;
  if (revision === undefined) {
    const description = `${own.description}, since ${start.description} lacks the project`;
    return ci.isCi ? undefined : { ...own, description, isHead: true };
  }
  // One of several extensions may well be younger than a commit that is right for the others.
  if (project.manifest.sharesRoot) return undefined;
  const log = gitCommand("log", "--oneline", "--", `:/${pathFrom(repository.root, project.root)}`);
  throw new InputError(
    `${start.description} does not have this project. List the commits that do:\n${log}`,
  );
}

/** A schema or spec that the commit lacks is taken from before its deletion, or else is new. */
function pastAt(project: Project, point: StartingPoint): Past | undefined {
  const editions = editionsInCommit(project, point.commit);
  if (!editions) return undefined;
  const { extension } = editions.draft;
  const layout = layoutOf(project.manifest);
  const missing = (["schema", "spec"] as const).flatMap((part) => {
    const [path] = layout[part];
    if (path === undefined || extension.files[part]) return [];
    const isRequired = project.manifest.requiredParts.includes(part);
    return isRequired || existsSync(join(project.root, path)) ? { part, path } : [];
  });
  if (missing.length === 0) return { ...point, ...editions };

  const { repository, id } = point.commit;
  const beforeDeletion = (path: string) => {
    const file = join(project.root, path);
    requireTracked(repository, file);
    const inRepository = posix.join(pathFrom(repository.root, project.root), path);
    const deletion = repository.find([
      "--literal-pathspecs",
      "rev-list",
      "-1",
      id,
      "--",
      inRepository,
    ]);
    const last = deletion && findCommitId(repository, `${deletion}^`);
    return last
      ? editionsInCommit(project, new Commit(repository, last))?.draft.extension.files
      : undefined;
  };
  const files = { ...extension.files };
  for (const { part, path } of missing)
    Object.assign(files, { [part]: beforeDeletion(path)?.[part] });
  const completed = new Extension(files, { identifier: extension.identifier });
  return { ...point, ...editions, draft: { ...editions.draft, extension: completed } };
}
