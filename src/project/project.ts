import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readSource } from "../base/disk.js";
import type { Edits } from "../base/edits.js";
import { InputError } from "../base/errors.js";
import { MANIFEST_FILE, type Manifest, parseManifest } from "./manifest.js";

export interface Project {
  /** Absolute. Every other path here is relative to it, with forward slashes. */
  root: string;
  manifest: Manifest;
}

/** `draft`, or the date of a release. */
export type Version = string;

export const DRAFT: Version = "draft";

export const TYPES_PATH = "src/generated/types.ts";

export function schemaPath(version: Version = DRAFT): string {
  return `schema/${version}/schema.json`;
}

export function specPath(manifest: Manifest, version: Version = DRAFT): string {
  return `specification/${version}/${manifest.answers.name}.md`;
}

/** Found by pattern, because a SEP is renamed after its pull request. */
export function sepPaths({ root }: Project, edits?: Edits): string[] {
  const onDisk = listFolder(root, "seps").map((name) => `seps/${name}`);
  const paths = new Set([...onDisk, ...(edits?.writtenPaths() ?? [])]);
  return [...paths].filter((path) => /^seps\/\d+-.*\.md$/.test(path));
}

/** Where `create` puts the project's README in a folder that has one already. */
export const SECOND_README = "README.extension.md";

export function readmePath(edits: Edits): string {
  return edits.readIfPresent(SECOND_README) === undefined ? "README.md" : SECOND_README;
}

/** The dates of the frozen releases, oldest first. */
export function releaseDates({ root }: Project): Version[] {
  const folders = [...listFolder(root, "schema"), ...listFolder(root, "specification")];
  return [...new Set(folders)].filter((name) => /^\d{4}-\d{2}-\d{2}$/.test(name)).sort();
}

/** The project that `folder` is in, if any. */
export function findProject(folder: string): Project | undefined {
  const root = resolve(folder);
  if (existsSync(join(root, MANIFEST_FILE))) {
    return { root, manifest: parseManifest(readSource(MANIFEST_FILE, root)) };
  }
  return dirname(root) === root ? undefined : findProject(dirname(root));
}

export function requireProject(folder: string): Project {
  const project = findProject(folder);
  if (project) return project;
  throw new InputError(
    `There is no ${MANIFEST_FILE} in this folder or above it. Run this inside an extension project.`,
  );
}

function listFolder(root: string, folder: string): string[] {
  const path = join(root, folder);
  return existsSync(path) ? readdirSync(path).sort() : [];
}
