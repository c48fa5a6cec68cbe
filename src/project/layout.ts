import { posix } from "node:path";
import { isAdopted, type Manifest, nameOf } from "./manifest.js";
import { isSpecPath } from "./spec-paths.js";

/** `draft`, or the date of a release. */
export type Version = string;

export const DRAFT: Version = "draft";

/** Stands for `draft` or a date in a path of the manifest. */
export const VERSION = "{version}";

const GENERATED_SCHEMA = `schema/${VERSION}/schema.json`;

export const PARTS = ["spec", "schema", "schemaSource"] as const;
export type Part = (typeof PARTS)[number];

/** Where one version of an extension has its files, from the project's root. */
export interface Layout {
  /** A file or a folder. Undefined for an extension that is only a schema. */
  spec?: string;
  /** Set if every Markdown file below this folder is part of the spec. */
  specFolder?: string;
  schema?: string;
  /** The TypeScript that `schema` is generated from. */
  schemaSource?: string;
}

export function layoutOf(manifest: Manifest, version: Version = DRAFT): Layout {
  if (!isAdopted(manifest)) {
    const specFolder = `specification/${version}`;
    const spec = `${specFolder}/${manifest.answers.name}${manifest.answers.specExtension ?? ".md"}`;
    return { spec, specFolder, schema: schemaPath(version) };
  }
  // A path without a version is the draft's. Its releases lie where MCP's repositories have them.
  const locate = (path: string | undefined, inRelease: (name: string) => string) => {
    if (path === undefined) return undefined;
    if (version === DRAFT || path.includes(VERSION)) return path.replaceAll(VERSION, version);
    // TypeScript keeps its whole path there, so that its imports still resolve.
    return inRelease(path.endsWith(".ts") ? path : posix.basename(path));
  };
  const spec = locate(manifest.spec, (file) =>
    posix.join(
      "specification",
      version,
      manifest.name + (isSpecPath(file) ? posix.extname(file) : ""),
    ),
  );
  const ownFolder = manifest.schema?.split("/").includes(manifest.name) ? manifest.name : "";
  const inSchemaFolder = (file: string) => posix.join("schema", version, ownFolder, file);
  return {
    spec,
    specFolder: spec === undefined || isSpecPath(spec) ? undefined : spec,
    schema: locate(manifest.schema, inSchemaFolder),
    schemaSource: locate(manifest.schemaSource, inSchemaFolder),
  };
}

/** The checks of `verify`, beside the spec, so that a release freezes them with it. */
export function checksPath(manifest: Manifest, version: Version = DRAFT): string {
  const { spec, specFolder, schema = "" } = layoutOf(manifest, version);
  return spec !== undefined && spec === specFolder
    ? posix.join(spec, `${nameOf(manifest)}.checks.yaml`)
    : `${(spec ?? schema).replace(/\.\w+$/, "")}.checks.yaml`;
}

/** For a generated project. */
export function schemaPath(version: Version = DRAFT): string {
  return GENERATED_SCHEMA.replace(VERSION, version);
}

/** The spec's file or folder, or for an extension that has none its schema. */
export function specPath(manifest: Manifest, version: Version = DRAFT): string {
  const { spec, schema = "" } = layoutOf(manifest, version);
  return spec ?? schema;
}

/** The dated folders of a release or, where a file's own name has the date, that file. */
export function releaseRoots(manifest: Manifest, date: Version): string[] {
  const layout = layoutOf(manifest, VERSION);
  return [...PARTS.map((part) => layout[part]), checksPath(manifest, VERSION)].flatMap(
    (path) => /^.*\{version\}[^/]*/.exec(path ?? "")?.[0].replaceAll(VERSION, date) ?? [],
  );
}

/** The dates that may have a release, oldest first. `namesIn` gives the entries of a folder. */
export function findDates(manifest: Manifest, namesIn: (folder: string) => string[]): Version[] {
  const layout = layoutOf(manifest, VERSION);
  const dates = PARTS.flatMap((part) => {
    const [, folder = "", before = "", after = ""] =
      /^(?:(.*?)\/)?([^/]*)\{version\}([^/]*)/.exec(layout[part] ?? "") ?? [];
    return (layout[part] === undefined ? [] : namesIn(folder))
      .filter((name) => name.startsWith(before) && name.endsWith(after))
      .map((name) => name.slice(before.length, name.length - after.length));
  });
  return [...new Set(dates)].filter(isDate).sort();
}

export function isDate(name: string): boolean {
  return /^\d{4}-\d{2}-\d{2}$/.test(name);
}
