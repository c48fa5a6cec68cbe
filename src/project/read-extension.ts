import { posix } from "node:path";
import { readSourceIfPresent } from "../base/disk.js";
import type { Edits } from "../base/edits.js";
import type { Source } from "../base/source.js";
import { Extension } from "../extension/extension.js";
import type { ListedSource } from "../extension/listed-source.js";
import type { Revision } from "../mcp/revisions/revision.js";
import { withDraftReferences } from "./draft-references.js";
import { DRAFT, draftPathFinder, layoutOf, type Version } from "./layout.js";
import type { Layout, Manifest } from "./manifest.js";
import type { Project } from "./project.js";
import { isPartOfSpec, type ListFiles, listOnDisk } from "./spec-paths.js";

/** Opens a file by its path from the project's root, on disk or in a commit. */
export type OpenFile = (path: string) => Source | undefined;

export function readExtension(
  manifest: Manifest,
  version: Version,
  open: OpenFile,
  list: ListFiles,
  writtenClaims?: readonly Revision[],
): Extension {
  const { identifier } = manifest;
  const layout = layoutOf(manifest, version);
  const inDraft = draftPathFinder(manifest, version);
  const openListed = (path: string): ListedSource[] => {
    const source = open(path);
    const targetInDraft = (relative: string) => inDraft(posix.join(posix.dirname(path), relative));
    return source ? [{ ...source, listedAs: inDraft(path), targetInDraft }] : [];
  };
  const spec = specPathsOf(layout, manifest.name, list).flatMap(openListed);
  const files = new Map(
    layout.schema.flatMap((path) => openListed(path).map((source) => [path, source] as const)),
  );
  const schema =
    version !== DRAFT && files.size > 1 ? withDraftReferences(files) : [...files.values()];
  const [schemaSource] = layout.schemaSource.map((path) => open(path));
  return new Extension(
    {
      spec: spec.length > 0 ? spec : undefined,
      schema: schema.length > 0 ? schema : undefined,
      schemaSource,
    },
    version === DRAFT ? { identifier } : { fallbackIdentifier: identifier },
    writtenClaims,
    manifest.isPublished,
  );
}

/** The main file comes first. In a folder, that is the one named after the extension, or an index. */
function specPathsOf({ spec, specFolders }: Layout, name: string, list: ListFiles): string[] {
  const filesIn = (folder: string) => {
    const below = (path: string) => posix.relative(folder, path);
    const paths = list(folder)
      .filter((path) => isPartOfSpec(below(path)))
      .sort();
    const withStem = (stem: string) =>
      paths.find((path) => below(path).replace(/\.\w+$/, "") === stem);
    const main = spec.includes(folder) && [name, "index", "README"].map(withStem).find(Boolean);
    return main ? [main, ...paths] : paths;
  };
  const entries = [...new Set([...spec, ...specFolders])];
  return [
    ...new Set(entries.flatMap((path) => (specFolders.includes(path) ? filesIn(path) : path))),
  ];
}

export function specPaths({ root, manifest }: Project, version: Version): string[] {
  return specPathsOf(layoutOf(manifest, version), manifest.name, listOnDisk(root));
}

/** The draft as it will be once `edits` are written. Throws if it lacks a file that it has to have. */
export function readDraft(
  { root, manifest }: Project,
  edits: Edits,
  writtenClaims?: readonly Revision[],
): Extension {
  const open = (path: string): Source => ({
    name: path,
    text: edits.read(path),
    openRelative(relative) {
      const planned = posix.join(posix.dirname(path), relative);
      if (edits.writtenPaths().includes(planned)) return open(planned);
      const neighbour = readSourceIfPresent(path, root)?.openRelative?.(relative);
      return neighbour && open(neighbour.name);
    },
  });
  const required = manifest.requiredParts.flatMap((part) => layoutOf(manifest)[part]);
  const openIfDue: OpenFile = (path) =>
    required.includes(path) || edits.readIfPresent(path) !== undefined ? open(path) : undefined;
  return readExtension(manifest, DRAFT, openIfDue, listOnDisk(root), writtenClaims);
}
