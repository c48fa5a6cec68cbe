import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { readSourceIfPresent } from "../base/disk.js";
import { Extension } from "../extension/extension.js";
import { generationOf } from "../mcp/identifier.js";
import { type Commit, isText } from "./git/commit.js";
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
  manifest: Manifest;
  draft: Edition;
  /** Oldest first. */
  releases: Edition[];
}

export function editionsOnDisk(project: Project): Editions {
  const open = (path: string) => readSourceIfPresent(path, project.root);
  return readEditions(project.manifest, releaseDates(project), open, listOnDisk(project.root));
}

const PARTS = [MANIFEST_FILE, "schema", "specification"];

/** Undefined if the commit does not have the project. */
export function editionsInCommit(project: Project, commit: Commit): Editions | undefined {
  const here = pathFrom(commit.repository.root, project.root);
  // The commit mostly has the files that are on disk, so one git process can read them all.
  const onDisk = ["schema", "specification"].flatMap(listOnDisk(project.root));
  const likely = [...PARTS, ...onDisk.filter(isText)];
  commit.preload(likely.map((path) => posix.join(here, path)));

  const hasManifest = commit.kindOf(posix.join(here, MANIFEST_FILE));
  const folder = hasManifest ? here : findFormerFolder(project, commit);
  const source = folder !== undefined && commit.open(posix.join(folder, MANIFEST_FILE));
  if (source) return editionsAt(commit, folder, parseManifest(source));

  // The schema and spec can be older than the manifest. Only the spec has their identifier then.
  const { identifier } = project.manifest;
  const editions = editionsAt(commit, here, { ...project.manifest, accepted: [] });
  const { files } = editions.draft.extension;
  if (!files.schema && !files.spec) return undefined;
  const extension = new Extension(files, { fallbackIdentifier: identifier });
  return { ...editions, draft: { version: DRAFT, extension } };
}

function editionsAt(commit: Commit, folder: string, manifest: Manifest): Editions {
  const inFolder = (path: string) => posix.join(folder, path);
  const files = commit.load(PARTS.map(inFolder));
  const open = (path: string) => commit.open(inFolder(path));
  const dates = files.flatMap(
    (file) =>
      /^\w+\/(\d{4}-\d{2}-\d{2})\//.exec(file.slice(folder ? folder.length + 1 : 0))?.[1] ?? [],
  );
  const list = (below: string) =>
    files
      .map((file) => posix.relative(folder, file))
      .filter((path) => path.startsWith(`${below}/`));
  return readEditions(manifest, [...new Set(dates)].sort(), open, list);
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
    manifest,
    draft: read(DRAFT),
    releases: dates.map(read).filter(({ extension: { files } }) => files.spec ?? files.schema),
  };
}
