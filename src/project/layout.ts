import { posix } from "node:path";
import {
  GENERATED_SCHEMA,
  type Layout,
  MANIFEST_FILE,
  type Manifest,
  VERSION,
} from "./manifest.js";
import { isSpecPath } from "./spec-paths.js";

/** `draft`, or the date of a release. */
export type Version = string;

export const DRAFT: Version = "draft";

export const PARTS = ["spec", "schema", "schemaSource"] as const;
export type LayoutPart = (typeof PARTS)[number];

/** Where one version has its files. */
export function layoutOf({ name, paths }: Manifest, version: Version = DRAFT): Layout {
  // A path without a version is the draft's. Its releases lie where MCP's repositories have them.
  const locate = (part: readonly string[], inRelease: (path: string) => string) =>
    part.map((path) =>
      version === DRAFT || path.includes(VERSION)
        ? path.replaceAll(VERSION, version)
        : inRelease(path),
    );
  const inSpecFolder = (path: string) =>
    path === paths.spec[0]
      ? posix.join("specification", version, name + (isSpecPath(path) ? posix.extname(path) : ""))
      : posix.join("specification", version, name, path);
  // Only the main file decides a place, so that a file which joins the list moves no release.
  const [main = ""] = paths.schema;
  const ownFolder = main.split("/").includes(name) ? name : "";
  const inSchemaFolder = (path: string) => {
    const beside = `${posix.dirname(paths.schemaSource.includes(path) ? path : main)}/`;
    // TypeScript keeps its whole path there, so that its imports still resolve.
    const isShortened = !path.endsWith(".ts") && path.startsWith(beside);
    return posix.join("schema", version, ownFolder, isShortened ? path.slice(beside.length) : path);
  };
  return {
    spec: locate(paths.spec, inSpecFolder),
    specFolders: locate(paths.specFolders, inSpecFolder),
    schema: locate(paths.schema, inSchemaFolder),
    schemaSource: locate(paths.schemaSource, inSchemaFolder),
  };
}

/** Every file and folder that the layout names. */
export function pathsIn(layout: Layout): string[] {
  return PARTS.flatMap((part) => layout[part]);
}

/** Gives the path that a file of one version has in the draft. Any other file keeps its own. */
export function draftPathFinder(manifest: Manifest, version: Version): (path: string) => string {
  const listOf = (layout: Layout) => [...pathsIn(layout), ...layout.specFolders];
  const inDraft = listOf(layoutOf(manifest));
  const places = listOf(layoutOf(manifest, version))
    .map((own, index) => ({ own, draft: inDraft[index] ?? own }))
    .sort((a, b) => b.own.length - a.own.length);
  return (path) => {
    const place = places.find(({ own }) => `${path}/`.startsWith(`${own}/`));
    return place ? place.draft + path.slice(place.own.length) : path;
  };
}

export function versionFoldersOf({ versionFolders }: Manifest, version: Version): string[] {
  return versionFolders.map((folder) => folder.replaceAll(VERSION, version));
}

/** The checks of `verify`, beside the spec, so that a release freezes them with it. */
export function checksPath(manifest: Manifest, version: Version = DRAFT): string {
  const main = specPath(manifest, version);
  return layoutOf(manifest, version).specFolders.includes(main)
    ? posix.join(main, `${manifest.name}.checks.yaml`)
    : `${main.replace(/\.\w+$/, "")}.checks.yaml`;
}

/** For a generated project. */
export function schemaPath(version: Version = DRAFT): string {
  return GENERATED_SCHEMA.replace(VERSION, version);
}

/** The spec's main file or folder, or for an extension that has none its schema. */
export function specPath(manifest: Manifest, version: Version = DRAFT): string {
  const { spec, schema } = layoutOf(manifest, version);
  return spec[0] ?? schema[0] ?? "";
}

/** What to do about a part that does not exist. Only some manifests name the paths. */
export function adviseOnMissing({ requiredParts }: Manifest, part: LayoutPart): string {
  return requiredParts.some((required) => required === part)
    ? "Restore it."
    : `Restore it or, if it has moved, correct \`${part}\` in ${MANIFEST_FILE}.`;
}

/** The dated folders of a release or, where a file's own name has the date, that file. */
export function releaseRoots(manifest: Manifest, date: Version): string[] {
  const layout = layoutOf(manifest, VERSION);
  return [...pathsIn(layout), checksPath(manifest, VERSION)].flatMap(
    (path) => /^.*\{version\}[^/]*/.exec(path)?.[0].replaceAll(VERSION, date) ?? [],
  );
}

/** The dates that may have a release, oldest first. `namesIn` gives the entries of a folder. */
export function findDates(manifest: Manifest, namesIn: (folder: string) => string[]): Version[] {
  const layout = layoutOf(manifest, VERSION);
  const dates = pathsIn(layout).flatMap((path) => {
    const [, folder = "", before = "", after = ""] =
      /^(?:(.*?)\/)?([^/]*)\{version\}([^/]*)/.exec(path) ?? [];
    return namesIn(folder)
      .filter((name) => name.startsWith(before) && name.endsWith(after))
      .map((name) => name.slice(before.length, name.length - after.length));
  });
  return [...new Set(dates)].filter(isDate).sort();
}

export function isDate(name: string): boolean {
  return /^\d{4}-\d{2}-\d{2}$/.test(name);
}
