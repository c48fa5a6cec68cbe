import { posix } from "node:path";
import { readSourceIfPresent, textOf } from "../base/disk.js";
import { ifReadable } from "../base/errors.js";
import { findRepositoryRoot, pathFrom } from "../base/paths.js";
import { Commit } from "../project/git/commit.js";
import { readObjects } from "../project/git/objects.js";
import { Repository } from "../project/git/repository.js";
import { DRAFT, type Version } from "../project/layout.js";
import { type Project, releaseDates } from "../project/project.js";

/** `MERGE_HEAD` is the other branch of a merge in progress. */
const GIT_REVISIONS = ["HEAD", "MERGE_HEAD"];

/**
 * The texts that a draft file is known to have had: on disk before this command, in git, and in the
 * releases. Each is read once, when an iteration first gets to it.
 */
export function earlierSources(
  project: Project,
  pathOf: (version: Version) => string,
): Iterable<string> {
  const texts: string[] = [];
  let unread: Iterator<string> | undefined;
  return {
    *[Symbol.iterator]() {
      yield* texts;
      unread ??= readEach(project, pathOf);
      for (let next = unread.next(); !next.done; next = unread.next()) {
        texts.push(next.value);
        yield next.value;
      }
    },
  };
}

/** A source that cannot be read vouches for no line, which errs on the side of refusing. */
function* readEach(project: Project, pathOf: (version: Version) => string): Generator<string> {
  const onDisk = (version: Version) => readSourceIfPresent(pathOf(version), project.root)?.text;
  yield* ifReadable(() => onDisk(DRAFT));

  const top = findRepositoryRoot(project.root);
  if (top) {
    const path = posix.join(pathFrom(top, project.root), pathOf(DRAFT));
    const repository = new Repository(top);
    // This is how git names a file in its index.
    yield* ifReadable(() => {
      const [staged] = readObjects(repository, [`:0:${path}`]);
      return staged instanceof Buffer ? textOf(path, staged) : undefined;
    });
    for (const revision of GIT_REVISIONS) {
      yield* ifReadable(() => new Commit(repository, revision).open(path)?.text);
    }
  }
  for (const date of releaseDates(project).reverse()) {
    // `release` has put the date in the links to the draft.
    yield* ifReadable(() => onDisk(date)?.replace(datedFolder(date), `$1/${DRAFT}`));
  }
}

function datedFolder(date: Version): RegExp {
  return new RegExp(String.raw`(\.\./(?:schema|specification))/${date}`, "g");
}
