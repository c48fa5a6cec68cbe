import { existsSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { InputError } from "../../base/errors.js";
import { findRepositoryRoot } from "../../base/paths.js";
import { identifierProblem, splitIdentifier } from "../../mcp/identifier.js";
import { STAGES } from "../../mcp/stages.js";
import { DRAFT } from "../../project/layout.js";
import { type ExtensionEntry, fromEntry, MANIFEST_FILE, VERSION } from "../../project/manifest.js";
import { releaseDates } from "../../project/project.js";
import { type FoundSchema, findSchemas, schemaAt } from "./find-schemas.js";
import { type FoundSpec, findSeps, findSpecs, normativeDocuments, specAt } from "./find-specs.js";
import { RepositoryFiles, splitVersion } from "./repository-files.js";

export interface FoundExtension {
  name: string;
  entry: ExtensionEntry;
  releases: string[];
  hasDraft: boolean;
  hasClosedObjects: boolean;
}

export interface RepositorySurvey {
  root: string;
  /** The top of the repository, which has the workflows. */
  top: string;
  extensions: FoundExtension[];
  /** SEPs that have been decided, and are not linted. */
  closedSeps: string[];
  /** Documents with requirements, and schemas, that belong to no extension found. */
  leftOut: string[];
}

export interface Overrides {
  /** One file or folder for each extension, in place of the search. */
  specs?: readonly string[];
  schema?: string;
}

/** What the repository in the absolute folder `root` holds. Nothing is written. */
export function survey(root: string, overrides: Overrides = {}): RepositorySurvey {
  const top = findRepositoryRoot(root);
  if (existsSync(join(root, MANIFEST_FILE))) {
    throw new InputError(
      `${MANIFEST_FILE} exists already. To add an extension or change a path, edit it.`,
    );
  }
  if (!top) {
    throw new InputError(
      "`init` adopts a git repository, and this folder is in none. Run `git init` first, or start a new extension with `mcp-extension create`.",
    );
  }
  const repository = new RepositoryFiles(root);
  const specs =
    overrides.specs?.map((path) => requireSpec(repository, path)) ?? findSpecs(repository);
  const schemas = overrides.schema
    ? [requireSchema(repository, overrides.schema, specs)]
    : findSchemas(repository);
  if (specs.length + schemas.length === 0) {
    throw new InputError(
      "Found no spec and no schema. Name them with --spec and --schema, or start a new extension with `mcp-extension create`.",
    );
  }

  const seps = findSeps(repository).filter(
    ({ path }) => !specs.some(({ files }) => files.includes(path)),
  );
  const names = distinctNames(
    specs.length > 0 ? specs.map((spec) => nameFor(spec, root)) : [slug(basename(root))],
  );
  const extensions = names.map((name, index) => {
    const spec = specs[index];
    const isOwn = (path: string, text: string) =>
      names.length === 1 ||
      path.split(/[/.]/).includes(name) ||
      text.split(/[^\w./-]|\.(?!\w)/).includes(spec?.identifier ?? " ");
    const byPath = schemas.find(({ path }) => isOwn(path, ""));
    const schema =
      byPath ??
      schemas.find(
        ({ path, text }) =>
          !names.some((other) => path.split(/[/.]/).includes(other)) && isOwn("", text),
      );
    const ownSeps = seps.filter(
      ({ path, isClosed }) => !isClosed && isOwn(path, repository.read(path).text),
    );
    const entry: ExtensionEntry = {
      identifier: spec?.identifier ?? identifierIn(schema),
      stage: STAGES.find((stage) => spec?.path.split("/").includes(stage)),
      spec: spec?.path,
      schema: schema?.path,
      schemaSource: schema?.source,
      seps: ownSeps.length > 0 ? ownSeps.map(({ path }) => path) : undefined,
    };
    return {
      name,
      entry,
      releases: releaseDates({ root, manifest: fromEntry(name, entry) }),
      hasDraft: [entry.spec, entry.schema].some(
        (path) => path && existsSync(join(root, path.replaceAll(VERSION, DRAFT))),
      ),
      hasClosedObjects: schema?.isClosed ?? false,
    };
  });

  const adopted = extensions.flatMap(({ entry }) => [entry.spec ?? [], entry.schema ?? []].flat());
  const isCovered = (pattern: string) =>
    adopted.some((path) => pattern === path || pattern.startsWith(`${path}/`));
  const others = [
    ...normativeDocuments(repository).map((path) => splitVersion(path).pattern),
    ...schemas.map(({ path }) => path),
  ];
  return {
    root,
    top,
    extensions,
    closedSeps: seps.filter(({ isClosed }) => isClosed).map(({ path }) => path),
    leftOut: [...new Set(others)].filter((pattern) => !isCovered(pattern)),
  };
}

function requireSpec(repository: RepositoryFiles, path: string): FoundSpec {
  const spec = specAt(repository.including(path), path);
  if (spec) return spec;
  throw new InputError(
    `--spec takes a .md or .mdx file, or a folder of them, that git does not ignore. ${path} is neither.`,
  );
}

function requireSchema(
  repository: RepositoryFiles,
  path: string,
  specs: readonly FoundSpec[],
): FoundSchema {
  if (specs.length > 1) {
    throw new InputError(
      `--schema goes with one extension, and there are ${specs.length}. Name the schemas in ${MANIFEST_FILE} afterwards.`,
    );
  }
  if (/\.(?:json|ts)$/.test(path) && repository.including(path).paths.includes(path))
    return schemaAt(repository, path);
  throw new InputError(
    `--schema takes a .json or .ts file that git does not ignore. ${path} is none.`,
  );
}

function identifierIn(schema: FoundSchema | undefined): string | undefined {
  const stated = /extension identifier:? `?([\w.-]+\/[\w.-]*\w)/i.exec(schema?.text ?? "")?.[1];
  return stated && !identifierProblem(stated) ? stated : undefined;
}

/** The name in its path, unless that says nothing. */
function nameFor({ path, identifier = "" }: FoundSpec, root: string): string {
  const own = posix
    .basename(path.replace(`/${VERSION}`, ""))
    .replace(/(?:[._-]spec(?:ification)?)?\.(?:mdx?|markdown)$/i, "");
  const isGeneric =
    /^(?:specs?|specifications?|docs?|index|readme|extension|protocol|\{version\}|\d+-.*|sep-.*)$/i.test(
      own,
    );
  const folder = posix.basename(
    posix.dirname(path.replace(/\/(?:specs?|specifications?)\/.*/i, "/spec")),
  );
  const fallback = /^(?:\.|specs?|specifications?|docs?|seps|\{version\})$/i.test(folder)
    ? basename(root)
    : folder;
  return slug(isGeneric ? (splitIdentifier(identifier)?.name ?? fallback) : own);
}

function slug(name: string): string {
  const bare = name.replace(/^(?:experimental-)?(?:mcp-)?ext-/, "");
  return bare.replace(/[^\w.-]+/g, "-").replace(/^[.-]+|-+$/g, "") || "extension";
}

function distinctNames(names: readonly string[]): string[] {
  return names.map((name, index) => {
    const earlier = names.slice(0, index).filter((other) => other === name).length;
    return earlier > 0 ? `${name}-${earlier + 1}` : name;
  });
}
