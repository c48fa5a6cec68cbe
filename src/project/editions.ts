import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { readSourceIfPresent } from "../base/disk.js";
import type { Edits } from "../base/edits.js";
import { pathFrom } from "../base/paths.js";
import type { Source } from "../base/source.js";
import { type ExampleFile, examplesPathOf, findExamples } from "../extension/example-files.js";
import { Extension } from "../extension/extension.js";
import { generationOf } from "../mcp/identifier.js";
import { type Commit, isJsonOrMarkdown } from "./git/commit.js";
import {
  checksPath,
  DRAFT,
  findDates,
  layoutOf,
  pathsIn,
  specPath,
  type Version,
} from "./layout.js";
import { type Layout, MANIFEST_FILE, type Manifest, NO_IDENTIFIER } from "./manifest.js";
import { parseManifest } from "./manifest-schema.js";
import { type Project, releaseDates } from "./project.js";
import { type OpenFile, readDraft, readExtension } from "./read-extension.js";
import { type ListFiles, listOnDisk } from "./spec-paths.js";

/** The draft or one release. */
export interface Edition {
  version: Version;
  layout: Layout;
  extension: Extension;
  /** Most commands never need it. */
  openChecks(): Source | undefined;
  listExamples(): ExampleFile[];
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

/** The project as it will be once `edits`, which change no release, are written. */
export function editionsAfter(project: Project, edits: Edits): Editions {
  const editions = editionsOnDisk(project);
  const name = checksPath(project.manifest);
  const text = edits.readIfPresent(name);
  const openChecks = () => (text === undefined ? undefined : { name, text });
  const extension = readDraft(project, edits);
  return { ...editions, draft: { ...editions.draft, extension, openChecks } };
}

export function hasFiles({ extension: { files } }: Edition): boolean {
  return Boolean(files.spec ?? files.schema);
}

/**
 * Undefined if the commit does not have the project. The commit's own manifest says where its files
 * are, so that a file which has moved since is still compared.
 */
export function editionsInCommit(project: Project, commit: Commit): Editions | undefined {
  const here = pathFrom(commit.repository.root, project.root);
  // The commit mostly has the files that are on disk, so one git process can read them all.
  commit.preload([MANIFEST_FILE, ...pathsOnDisk(project)].map((path) => posix.join(here, path)));

  const folder = findManifestFolder(project.root, [project.manifest], commit);
  const earlier = folder === undefined ? [] : manifestsIn(commit, folder);
  const own = findCounterpart(project.manifest, earlier);
  const { identifier } = project.manifest;
  if (own && folder !== undefined) {
    // To state an identifier for the first time, or no longer, is not to move to a new one.
    const isNamed = own.identifier !== NO_IDENTIFIER && identifier !== NO_IDENTIFIER;
    return editionsAt(commit, folder, isNamed ? own : { ...own, identifier });
  }

  // The schema and spec can be older than the manifest. Only the spec has their identifier then.
  const editions = editionsAt(commit, here, { ...project.manifest, accepted: [] });
  if (!hasFiles(editions.draft) && editions.releases.length === 0) return undefined;
  if (identifier === NO_IDENTIFIER) return editions;
  const extension = new Extension(editions.draft.extension.files, {
    fallbackIdentifier: identifier,
  });
  return { ...editions, draft: { ...editions.draft, extension } };
}

/** The extensions of the manifest that the commit has in this folder. */
export function manifestsIn(commit: Commit, folder: string): Manifest[] {
  const source = commit.open(posix.join(folder, MANIFEST_FILE));
  return source ? parseManifest(source).extensions : [];
}

/** The same extension in another version of the manifest: by its name, identifier or spec. */
export function findCounterpart(
  manifest: Manifest,
  others: readonly Manifest[],
): Manifest | undefined {
  const [first] = others;
  if (first && !first.sharesRoot && !manifest.sharesRoot) return first;
  return [
    (each: Manifest) => each.name,
    (each: Manifest) => each.identifier,
    (each: Manifest) => specPath(each),
  ]
    .map((keyOf) => others.find((other) => keyOf(other) && keyOf(other) === keyOf(manifest)))
    .find(Boolean);
}

function pathsOnDisk(project: Project): string[] {
  return [DRAFT, ...releaseDates(project)].flatMap((version) => {
    const layout = layoutOf(project.manifest, version);
    const inFolder = layout.specFolders.flatMap(listOnDisk(project.root));
    return [...pathsIn(layout), ...inFolder.filter(isJsonOrMarkdown)];
  });
}

function editionsAt(commit: Commit, folder: string, manifest: Manifest): Editions {
  const inFolder = (path: string) => posix.join(folder, path);
  const open = (path: string) => commit.open(inFolder(path));
  const list = (below: string) =>
    commit.load([inFolder(below)]).map((file) => posix.relative(folder, file));
  const dates = findDates(manifest, (below) => commit.namesIn(inFolder(below)));
  return readEditions(manifest, dates, open, list);
}

/** Where the commit has the manifest. A project that has moved is found by one of its extensions. */
export function findManifestFolder(
  root: string,
  extensions: readonly Manifest[],
  commit: Commit,
): string | undefined {
  const { repository } = commit;
  const here = pathFrom(repository.root, root);
  if (commit.kindOf(posix.join(here, MANIFEST_FILE))) return here;
  const familyOf = (each: Manifest) => generationOf(each.identifier).family || each.name;
  return repository
    .read(["ls-tree", "-r", "-z", "--name-only", commit.id])
    .toString()
    .split("\0")
    .filter((path) => posix.basename(path) === MANIFEST_FILE)
    .filter((path) => !existsSync(join(repository.root, path)))
    .map((path) => path.slice(0, -MANIFEST_FILE.length).replace(/\/$/, ""))
    .find((folder) =>
      manifestsIn(commit, folder).some((each) => extensions.map(familyOf).includes(familyOf(each))),
    );
}

/** Where only the name of a release's schema has the date, the examples beside it are the draft's. */
function listExamples(manifest: Manifest, version: Version, list: ListFiles): ExampleFile[] {
  const [[own], [draft = ""]] = [layoutOf(manifest, version).schema, layoutOf(manifest).schema];
  if (own === undefined) return [];
  const isShared = version !== DRAFT && examplesPathOf(own) === examplesPathOf(draft);
  return isShared ? [] : findExamples(own, list).files;
}

function readEditions(
  manifest: Manifest,
  dates: readonly Version[],
  open: OpenFile,
  list: ListFiles,
): Editions {
  const read = (version: Version) => {
    const extension = readExtension(manifest, version, open, list);
    const { identifier } = manifest;
    return {
      version,
      layout: layoutOf(manifest, version),
      openChecks: () => open(checksPath(manifest, version)),
      listExamples: () => listExamples(manifest, version, list),
      extension:
        identifier === NO_IDENTIFIER ? new Extension(extension.files, { identifier }) : extension,
    };
  };
  return {
    manifest,
    draft: read(DRAFT),
    releases: dates.map(read).filter(hasFiles),
  };
}
