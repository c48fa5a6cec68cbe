import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { readSourceIfPresent } from "../base/disk.js";
import type { Extension } from "../extension/extension.js";
import { generationOf } from "../mcp/identifier.js";
import type { Commit } from "./git/commit.js";
import { pathFrom } from "./git/repository-root.js";
import { MANIFEST_FILE, type Manifest, parseManifest } from "./manifest.js";
import { DRAFT, type Project, releaseDates, type Version } from "./project.js";
import { type List, listOnDisk, type Open, readExtension } from "./read-extension.js";

/** The draft or one release. */
export interface Edition {
  version: Version;
  extension: Extension;
}

/** A project as it is on disk or in one commit. */
export interface Editions {
  draft: Edition;
  /** Oldest first. */
  releases: Edition[];
}

export function editionsOnDisk(project: Project): Editions {
  const open = (path: string) => readSourceIfPresent(path, project.root);
  return readEditions(project.manifest, releaseDates(project), open, listOnDisk(project.root));
}

/** Undefined if the commit does not have the project. */
export function editionsInCommit(project: Project, commit: Commit): Editions | undefined {
  const here = editionsAt(commit, pathFrom(commit.repository.root, project.root));
  if (here) return here;
  const formerFolder = findFormerFolder(project, commit);
  return formerFolder === undefined ? undefined : editionsAt(commit, formerFolder);
}

function editionsAt(commit: Commit, folder: string): Editions | undefined {
  const inFolder = (path: string) => posix.join(folder, path);
  const files = commit.load([MANIFEST_FILE, "schema", "specification"].map(inFolder));
  const open = (path: string) => commit.open(inFolder(path));
  const manifest = files.includes(inFolder(MANIFEST_FILE)) && open(MANIFEST_FILE);
  if (!manifest) return undefined;
  const dates = files.flatMap(
    (file) =>
      /^\w+\/(\d{4}-\d{2}-\d{2})\//.exec(file.slice(folder ? folder.length + 1 : 0))?.[1] ?? [],
  );
  const list = (below: string) =>
    files
      .map((file) => posix.relative(folder, file))
      .filter((path) => path.startsWith(`${below}/`));
  return readEditions(parseManifest(manifest), [...new Set(dates)].sort(), open, list);
}

/** A project that moved left a manifest of the same extension behind in the commit. */
function findFormerFolder({ manifest }: Project, commit: Commit): string | undefined {
  const { repository } = commit;
  const vanished = repository
    .read(["ls-tree", "-r", "-z", "--name-only", commit.id])
    .toString()
    .split("\0")
    .filter((path) => posix.basename(path) === MANIFEST_FILE)
    .filter((path) => !existsSync(join(repository.root, path)));
  const { family } = generationOf(manifest.identifier);
  const former = vanished.find((path) => {
    const source = commit.open(path);
    return source && generationOf(parseManifest(source).identifier).family === family;
  });
  return former?.slice(0, -MANIFEST_FILE.length).replace(/\/$/, "");
}

function readEditions(
  manifest: Manifest,
  dates: readonly Version[],
  open: Open,
  list: List,
): Editions {
  const read = (version: Version) => ({
    version,
    extension: readExtension(manifest, version, open, list),
  });
  return {
    draft: read(DRAFT),
    releases: dates.map(read).filter(({ extension: { files } }) => files.spec ?? files.schema),
  };
}
