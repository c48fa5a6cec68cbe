import { existsSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { InputError } from "../../base/errors.js";
import { findRepositoryRoot } from "../../base/paths.js";
import { STAGES } from "../../mcp/stages.js";
import { DRAFT } from "../../project/layout.js";
import { type AdoptedEntry, fromEntry, MANIFEST_FILE, VERSION } from "../../project/manifest.js";
import { releaseDates } from "../../project/project.js";
import { Documents } from "./documents.js";
import { distinctNames, nameFor, slug } from "./names.js";
import { hasName, namesIdentifier, ownSchemas } from "./own-schemas.js";
import { isAt, patternOf, RepositoryFiles } from "./repository-files.js";
import {
  areClosed,
  type FoundSchema,
  findSchemas,
  findSource,
  schemaAt,
  statedIdentifier,
} from "./schemas.js";
import { isInSeps, type Selection, search, type Undecided } from "./search.js";
import { type FoundSpec, filesAt, specOf, specWithParts } from "./specs.js";

export interface FoundExtension {
  name: string;
  entry: AdoptedEntry;
  /** If not, any identifier is one that the spec only uses, and `--id` may replace it. */
  declaresIdentifier: boolean;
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
  /** Documents with requirements, and schemas, that belong to no extension. The nearest come first. */
  unguarded: string[];
  unread: string[];
}

/** What the repository in the absolute folder `root` holds. Nothing is written. */
export async function survey(
  root: string,
  given: Selection,
  choose: (undecided: Undecided) => Promise<Selection>,
): Promise<RepositorySurvey> {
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
  const documents = new Documents(repository);
  const schemas = findSchemas(repository);
  let givenSchemas = requireSchemas(repository, given);
  let specs = requireSpecs(documents, given) ?? search(documents, schemas, !!givenSchemas);
  if (!Array.isArray(specs)) {
    const chosen = await choose(specs);
    givenSchemas ??= requireSchemas(repository, chosen);
    specs = requireSpecs(documents, chosen) ?? [];
  }
  if (givenSchemas && specs.length > 1) {
    throw new InputError(
      `--schema goes with one extension, and there are ${specs.length}. Choose one with --spec, or name the schemas in ${MANIFEST_FILE} afterwards.`,
    );
  }

  const specFiles = new Set(specs.flatMap(({ files }) => files));
  const seps = findSeps(documents).filter(({ path }) => !specFiles.has(path));
  const names =
    specs.length > 0 ? specs.map((spec) => nameFor(spec, root)) : [slug(basename(root))];
  const named = distinctNames(names).map((name, index) => ({ name, spec: specs[index] }));
  const extensions = named.map(({ name, spec }) => {
    const own = givenSchemas ?? ownSchemas(documents, schemas, { name, spec }, named);
    const source = own[0] && findSource(repository, own[0]);
    const ownSeps = seps.filter(
      ({ path, isClosed }) =>
        !isClosed &&
        (named.length === 1 ||
          hasName(path, name) ||
          namesIdentifier(documents.textOf(path), spec?.identifier)),
    );
    const entry: AdoptedEntry = {
      identifier: spec?.identifier ?? own.map(statedIdentifier).find(Boolean),
      stage: STAGES.find((stage) => spec?.paths[0].split("/").includes(stage)),
      spec: oneOrList(spec?.paths ?? []),
      schema: oneOrList(own.map(({ path }) => path)),
      schemaSource: source && patternOf(source),
      seps: ownSeps.length > 0 ? ownSeps.map(({ path }) => path) : undefined,
    };
    return {
      name,
      entry,
      declaresIdentifier: spec?.identifier
        ? spec.files.some((file) => documents.read(file).declaredIdentifier === spec.identifier)
        : entry.identifier !== undefined,
      releases: releaseDates({ root, manifest: fromEntry(name, entry) }),
      hasDraft: guardedPaths(entry).some((path) =>
        existsSync(join(root, path.replaceAll(VERSION, DRAFT))),
      ),
      hasClosedObjects: areClosed(own),
    };
  });

  const guarded = extensions.flatMap(({ entry }) => guardedPaths(entry));
  const others = [
    ...documents.paths.filter((path) => !isInSeps(path) && documents.hasRequirements(path)),
    ...schemas.map(({ file }) => file),
  ].filter((file) => !guarded.some((path) => isAt(path, patternOf(file))));
  return {
    root,
    top,
    extensions,
    closedSeps: seps.filter(({ isClosed }) => isClosed).map(({ path }) => path),
    unguarded: nearestFirst(documents, specs, others),
    unread: [...repository.unread],
  };
}

function requireSpecs(documents: Documents, { spec, part }: Selection): FoundSpec[] | undefined {
  if (part && spec?.length !== 1) throw new InputError("--part goes with exactly one --spec.");
  for (const [flag, paths = []] of Object.entries({ spec, part })) {
    for (const path of paths) {
      documents.repository.including(path);
      if (filesAt(documents, patternOf(path)).length > 0) continue;
      throw new InputError(
        `--${flag} takes a .md or .mdx file, or a folder of them, that git does not ignore. ${path} is neither.`,
      );
    }
  }
  return (
    spec &&
    [...new Set(spec)].flatMap(
      (path) => (part ? specOf(documents, [path, ...part]) : specWithParts(documents, path)) ?? [],
    )
  );
}

function requireSchemas(
  repository: RepositoryFiles,
  { schema }: Selection,
): FoundSchema[] | undefined {
  const found = schema?.map((path) => {
    if (/\.(?:json|ts)$/.test(path) && repository.including(path).paths.includes(path))
      return schemaAt(repository, path);
    throw new InputError(
      `--schema takes a .json or .ts file that git does not ignore. ${path} is none.`,
    );
  });
  return found && [...new Map(found.map((each) => [each.path, each])).values()];
}

function findSeps(documents: Documents): Array<{ path: string; isClosed: boolean }> {
  return documents.repository.paths
    .filter((path) => /(?:^|\/)seps\/\d+-[^/]*\.md$/.test(path))
    .map((path) => {
      const status = documents.read(path).sep?.header.get("Status")?.value ?? "";
      return { path, isClosed: !/draft|review|propos/i.test(status) };
    });
}

/** First come the files that a spec links to, that lie in its folder or that name its identifier. */
function nearestFirst(
  documents: Documents,
  specs: readonly FoundSpec[],
  paths: readonly string[],
): string[] {
  const files = specs.flatMap((spec) => spec.files);
  const links = new Set(files.flatMap((file) => [...documents.linksOf(file)]));
  const nearness = (path: string) =>
    Number(links.has(path)) +
    Number(files.some((file) => isAt(posix.dirname(file), path))) +
    Number(specs.some(({ identifier }) => namesIdentifier(documents.textOf(path), identifier)));
  return paths
    .map((path) => ({ path, nearness: nearness(path) }))
    .sort((a, b) => b.nearness - a.nearness)
    .map(({ path }) => path);
}

function guardedPaths({ spec, schema, schemaSource }: AdoptedEntry): string[] {
  return [spec, schema, schemaSource].flatMap((paths) => paths ?? []);
}

function oneOrList(paths: string[]): string | string[] | undefined {
  return paths.length > 1 ? paths : paths[0];
}
