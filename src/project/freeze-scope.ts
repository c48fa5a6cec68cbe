import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { examplesPathOf } from "../extension/example-files.js";
import { editionsOnDisk } from "./editions.js";
import { draftExamples, ownExamples } from "./example-files.js";
import { DRAFT, isDate, layoutOf, PARTS, type Version, versionFoldersOf } from "./layout.js";
import { type Manifest, VERSION } from "./manifest.js";
import type { Project } from "./project.js";
import { isSpecPath } from "./spec-paths.js";

/** How one file leads to another. A reference is a schema's `$ref`. */
export type ReferenceKind = "link" | "embedded" | "reference";

/** Which files a release copies, and where to. */
export interface ReleaseScope {
  /** The files and folders that it always copies. */
  roots: string[];
  /** The example files, which it copies too, each with its path in the release. */
  examples: Map<string, string>;
  /** The path in the release, if the file belongs there. `isContent` is false for a mere link. */
  dated(path: string, isContent: boolean): string | undefined;
  /** Whether a release must not lead to this file, which it does not copy. */
  refuses(path: string, use: ReferenceKind): boolean;
}

type FileScope = Omit<ReleaseScope, "examples">;

export function releaseScopeOf(project: Project, date: Version): ReleaseScope {
  const scope = scopeOfFiles(project, date);
  const examples = datedExamples(project, date);
  return {
    ...scope,
    examples,
    dated: (path, isContent) => examples.get(path) ?? scope.dated(path, isContent),
  };
}

function datedExamples(project: Project, date: Version): Map<string, string> {
  const [schema] = layoutOf(project.manifest, date).schema;
  if (schema === undefined || draftExamples(project).length === 0) return new Map();
  const files = ownExamples(project, editionsOnDisk(project).draft.extension.schema);
  const pairs = files.map(({ path, name }) => [path, `${examplesPathOf(schema)}/${name}`] as const);
  // Where only the name of the schema's file has the date, the folder stays the draft's.
  return new Map(pairs.filter(([from, to]) => from !== to));
}

function scopeOfFiles({ root, manifest }: Project, date: Version): FileScope {
  const roots = versionFoldersOf(manifest, DRAFT);
  if (roots.length === 0) return scopeOfParts(root, manifest, date);
  const frozen = versionFoldersOf(manifest, date);
  return {
    roots,
    dated: (path) =>
      roots.flatMap((from, index) =>
        `${path}/`.startsWith(`${from}/`) ? frozen[index] + path.slice(from.length) : [],
      )[0],
    refuses(path, use) {
      const parent = roots.map(posix.dirname).find((folder) => path.startsWith(`${folder}/`));
      if (parent === undefined) return use !== "link";
      return !isDate(posix.dirname(path.slice(parent.length + 1)).split("/")[0] ?? "");
    },
  };
}

function isTypeScript(path: string): boolean {
  return path.endsWith(".ts");
}

/** Where folders may hold other extensions and the rest of the repository, it takes what it uses. */
function scopeOfParts(root: string, manifest: Manifest, date: Version): FileScope {
  const [draft, release] = [layoutOf(manifest), layoutOf(manifest, date)];
  const paths = PARTS.flatMap((part) =>
    manifest.paths[part].map((path, index) => ({ part, path, index })),
  );
  const parts = paths.flatMap(({ part, path, index }) => {
    const [from, to] = [draft[part][index], release[part][index]];
    if (from === undefined || to === undefined || !existsSync(join(root, from))) return [];
    const folder = /^(?:.*\/)?\{version\}(?=\/|$)/.exec(path)?.[0];
    const around = folder
      ? { from: folder.replaceAll(VERSION, DRAFT), to: folder.replaceAll(VERSION, date) }
      : isTypeScript(from) && to.endsWith(`/${from}`)
        ? { from: ".", to: to.slice(0, -from.length) }
        : { from: posix.dirname(from), to: posix.dirname(to) };
    return { part, from, to, around, isDraftFolder: folder !== undefined };
  });
  const move = (path: string, { from, to }: { from: string; to: string }) => {
    const below = posix.relative(`/root/${from}`, `/root/${path}`);
    return from === to || /^\.\.(?:\/|$)/.test(below) ? [] : posix.join(to, below);
  };
  // A spec at the root lies around everything, also around a file that a schema refers to.
  const schemaFirst = parts.toSorted(
    (a, b) => Number(a.part === "spec") - Number(b.part === "spec"),
  );
  // A schema that lies in the spec's folder has its own place, as has the JSON beside it.
  const deepestFirst = parts.toSorted((a, b) => b.from.length - a.from.length);
  const inSpec = parts.flatMap(({ part, from, around }) =>
    part === "schema" && draft.specFolders.some((folder) => from.startsWith(`${folder}/`))
      ? around
      : [],
  );
  return {
    roots: parts.map(({ from }) => from),
    dated: (path, isContent) =>
      [
        ...parts.flatMap(({ from, to }) => (path === from && from !== to ? to : [])),
        ...(path.endsWith(".json") ? inSpec : []).flatMap((around) => move(path, around)),
        ...deepestFirst.flatMap((part) => move(path, part)),
        ...(path.endsWith(".json") ? schemaFirst : parts).flatMap(
          ({ from, around, isDraftFolder }) => {
            if (!isDraftFolder && isTypeScript(from) !== isTypeScript(path)) return [];
            const isAttachment = isDraftFolder && posix.extname(path) !== "" && !isSpecPath(path);
            return isContent || isAttachment ? move(path, around) : [];
          },
        ),
      ][0],
    refuses: (path, use) => use === "reference" && !/(?:^|\/)\d{4}-\d{2}-\d{2}\//.test(path),
  };
}
