import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { readSource } from "../base/disk.js";
import type { Edits } from "../base/edits.js";
import { InputError } from "../base/errors.js";
import {
  adviseOnMissing,
  DRAFT,
  findDates,
  layoutOf,
  PARTS,
  pathsIn,
  type Version,
  versionFoldersOf,
} from "./layout.js";
import { MANIFEST_FILE, type Manifest, type ManifestFile } from "./manifest.js";
import { parseManifest } from "./manifest-schema.js";

/** One extension, in the folder that has its manifest. */
export interface Project {
  /** Absolute. Every other path here is relative to it, with forward slashes. */
  root: string;
  manifest: Manifest;
}

/** A folder with a manifest, which may have any number of extensions. */
export interface Workspace extends ManifestFile {
  root: string;
}

/** Those in the SEP folder are found by pattern, because a SEP is renamed after its pull request. */
export function sepPaths({ root, manifest }: Project, edits?: Edits): string[] {
  const { seps, sepFolder } = manifest;
  if (sepFolder === undefined) return [...seps];
  const onDisk = listFolder(root, sepFolder).map((name) => `${sepFolder}/${name}`);
  const found = [...onDisk, ...(edits?.writtenPaths() ?? [])].filter(
    (path) => posix.dirname(path) === sepFolder && /^\d+-.*\.md$/.test(posix.basename(path)),
  );
  return [...new Set([...seps, ...found])];
}

/** Where `create` puts the project's README in a folder that has one already. */
export const SECOND_README = "README.extension.md";

/** The page for the extension's authors, and its name beside one that the folder had already. */
export const GUIDE = "CONTRIBUTING.md";
export const SECOND_GUIDE = "CONTRIBUTING.extension.md";

export function readmePath(edits: Edits): string {
  return edits.readIfPresent(SECOND_README) === undefined ? "README.md" : SECOND_README;
}

/** The dates of the frozen releases, oldest first. */
export function releaseDates({ root, manifest }: Project): Version[] {
  // Any other dated folder may hold another extension only.
  const hasFiles = (date: Version) =>
    [...versionFoldersOf(manifest, date), ...pathsIn(layoutOf(manifest, date))].some((path) =>
      existsSync(join(root, path)),
    );
  return findDates(manifest, (folder) => listFolder(root, folder)).filter(hasFiles);
}

/** Of several paths, one may be in releases only. One that no version has would go unchecked. */
export function requireListedPaths(project: Project): void {
  const { root, manifest } = project;
  for (const part of PARTS.filter((part) => manifest.paths[part].length > 1)) {
    const versions = [DRAFT, ...releaseDates(project)].map(
      (each) => layoutOf(manifest, each)[part],
    );
    const missing = versions[0]?.find(
      (_, index) => !versions.some((paths) => existsSync(join(root, paths[index] ?? ""))),
    );
    if (missing)
      throw new InputError(`${missing} does not exist. ${adviseOnMissing(manifest, part)}`);
  }
}

/** The workspace that `folder` is in, if any. */
export function findWorkspace(folder: string): Workspace | undefined {
  const root = resolve(folder);
  if (existsSync(join(root, MANIFEST_FILE))) {
    return { root, ...parseManifest(readSource(MANIFEST_FILE, root)) };
  }
  return dirname(root) === root ? undefined : findWorkspace(dirname(root));
}

export function requireWorkspace(folder: string): Workspace {
  const workspace = findWorkspace(folder);
  if (workspace) return workspace;
  throw new InputError(
    `There is no ${MANIFEST_FILE} in this folder or above it. Run this inside an extension project, or adopt an existing repository with \`mcp-extension init\`.`,
  );
}

/** The extension with this name or identifier, or without `name` all of them. */
export function projectsOf({ root, extensions }: Workspace, name?: string): Project[] {
  const selected = extensions.filter(
    (manifest) => name === undefined || [manifest.name, manifest.identifier].includes(name),
  );
  if (name === undefined || (name && selected.length > 0)) {
    return selected.map((manifest) => ({ root, manifest }));
  }
  const names = extensions.map(({ name }) => name).join(", ") || "none";
  throw new InputError(`${MANIFEST_FILE} has no extension "${name}". It has: ${names}.`);
}

/** For a command that works on one extension, which needs no name if it is the only one. */
export function oneProjectOf(workspace: Workspace, name?: string): Project {
  const [project, ...others] = projectsOf(workspace, name);
  if (project && others.length === 0) return project;
  const names = workspace.extensions.map(({ name }) => name).join(", ") || "none";
  throw new InputError(`Name one extension with --extension. ${MANIFEST_FILE} has: ${names}.`);
}

export const NO_REGIONS =
  "This command rewrites the code and the marked regions of a project made by `create`, and an adopted repository has neither. Edit the spec and schema yourself, then run `mcp-extension check`.";

/** For a command that writes code or marked regions. */
export function projectWithRegions({ root, extensions }: Workspace): Project {
  const manifest = extensions.find(({ hasRegions }) => hasRegions);
  if (manifest) return { root, manifest };
  throw new InputError(NO_REGIONS);
}

export function listFolder(root: string, folder: string): string[] {
  const path = join(root, folder);
  return existsSync(path) && statSync(path).isDirectory() ? readdirSync(path).sort() : [];
}
