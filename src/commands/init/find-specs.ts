import { posix } from "node:path";
import { groupBy } from "../../base/group-by.js";
import { findKeywords } from "../../extension/prose/keywords.js";
import { SpecFile } from "../../extension/spec.js";
import { identifierProblem } from "../../mcp/identifier.js";
import { STAGES } from "../../mcp/stages.js";
import { VERSION } from "../../project/manifest.js";
import { isSpecPath } from "../../project/spec-paths.js";
import { latestOf, type RepositoryFiles, splitVersion } from "./repository-files.js";

export interface FoundSpec {
  /** A file or folder, as the manifest names it. */
  path: string;
  /** Its files in the draft, or else in the newest release. */
  files: string[];
  identifier?: string;
}

export interface FoundSep {
  path: string;
  /** Whether it has been decided, and so is history. */
  isClosed: boolean;
}

const SPEC_FOLDER = /^(?:.*?\/)??(?:specs?|specifications?)\//i;
const SPEC_FILE = /(?:^|[/._-])spec(?:ification)?\.\w+$/i;
const SEP_FOLDER = /(?:^|\/)seps\//;
const HOUSEKEEPING =
  /(?:^|\/)(?:CHANGELOG|CONTRIBUTING|LICENSE|MAINTAINERS|GOVERNANCE|CODE_OF_CONDUCT|SECURITY|TEMPLATE|AGENTS|CLAUDE|SKILL|RELEASES)\.md$/;

/** Specs in the places that are meant for them or, failing that, what reads most like one. */
export function findSpecs(repository: RepositoryFiles): FoundSpec[] {
  const documents = documentsIn(repository);
  const placed = documents.filter((path) => SPEC_FOLDER.test(path) || SPEC_FILE.test(path));
  const isSpec = ({ files, identifier }: FoundSpec) =>
    identifier !== undefined || requirementsIn(repository, files) > 0;
  const inPlace = groupByFolder(repository, placed);
  // A folder for specs may also have an overview, but its only document is the spec.
  if (inPlace.some(isSpec)) return inPlace.filter(isSpec);

  const rank = ({ path, files }: FoundSpec) =>
    (SEP_FOLDER.test(path) || /(?:^|\/)README\.md$/.test(path) ? 0 : 1e6) +
    requirementsIn(repository, files);
  const normative = documents.filter((path) => requirementsIn(repository, [path]) > 0);
  const candidates = specsAt(repository, normative, (pattern) => pattern).sort(
    (a, b) => rank(b) - rank(a),
  );
  const named = [...groupBy(candidates, ({ identifier }) => identifier)].flatMap(
    ([identifier, [best]]) => (identifier ? best : []),
  );
  if (named.length > 0) return named;
  return candidates.length > 0 ? candidates.slice(0, 1) : inPlace.slice(0, 1);
}

/** The spec at a path that the user gave. */
export function specAt(repository: RepositoryFiles, path: string): FoundSpec | undefined {
  const { pattern } = splitVersion(path);
  const own = repository.paths.filter((file) => {
    const other = splitVersion(file).pattern;
    return isSpecPath(file) && (other === pattern || other.startsWith(`${pattern}/`));
  });
  return specsAt(repository, own, () => pattern)[0];
}

export function findSeps(repository: RepositoryFiles): FoundSep[] {
  return repository.paths
    .filter((path) => /(?:^|\/)seps\/\d+-[^/]*\.md$/.test(path))
    .map((path) => {
      const status = new SpecFile(repository.read(path)).sep?.header.get("Status")?.value ?? "";
      return { path, isClosed: !/draft|review|propos/i.test(status) };
    });
}

/** The documents with requirements, any of which might be a spec. */
export function normativeDocuments(repository: RepositoryFiles): string[] {
  return documentsIn(repository).filter(
    (path) => !SEP_FOLDER.test(path) && requirementsIn(repository, [path]) > 0,
  );
}

function documentsIn({ paths }: RepositoryFiles): string[] {
  return paths.filter((path) => isSpecPath(path) && !HOUSEKEEPING.test(path));
}

function requirementsIn(repository: RepositoryFiles, paths: readonly string[]): number {
  return paths.reduce((sum, path) => sum + findKeywords(repository.read(path).text).length, 0);
}

function specsAt(
  repository: RepositoryFiles,
  paths: readonly string[],
  specOf: (pattern: string) => string,
): FoundSpec[] {
  return [...groupBy(paths, (path) => specOf(splitVersion(path).pattern))].map(([path, all]) => {
    const files = latestOf(all);
    const identifier = files
      .map((file) => new SpecFile(repository.read(file)).declaredIdentifier)
      .find((name) => name !== undefined && !identifierProblem(name));
    return { path, files, identifier };
  });
}

/** Each entry of a folder for specs is an extension, unless they are the chapters of one. */
function groupByFolder(repository: RepositoryFiles, paths: readonly string[]): FoundSpec[] {
  const entries = specsAt(repository, paths, entryOf);
  return [...groupBy(entries, ({ path }) => posix.dirname(path))].flatMap(([folder, siblings]) => {
    const isShared = !SPEC_FOLDER.test(`${folder}/`) || isStage(posix.basename(folder));
    if (isShared || !areChapters(repository, siblings)) return siblings;
    const identifier = siblings.find((each) => each.identifier)?.identifier;
    return { path: folder, files: siblings.flatMap(({ files }) => files), identifier };
  });
}

/** The path up to the first name below the spec folder, a stage and a version, and a version below that. */
function entryOf(pattern: string): string {
  const folder = SPEC_FOLDER.exec(pattern)?.[0];
  if (folder === undefined) return pattern;
  const parts = pattern.slice(folder.length).split("/");
  const name = parts.findIndex((part) => part !== VERSION && !isStage(part));
  return folder + parts.slice(0, Math.max(name, parts.indexOf(VERSION)) + 1).join("/");
}

/** Chapters have one identifier at most, and an index or links that tie them together. */
function areChapters(repository: RepositoryFiles, siblings: readonly FoundSpec[]): boolean {
  const identifiers = new Set(siblings.flatMap(({ identifier }) => identifier ?? []));
  if (siblings.length < 2 || identifiers.size > 1) return false;
  if (siblings.some(({ path }) => path.endsWith(VERSION))) return false;
  const textOf = ({ files }: FoundSpec) =>
    files.map((file) => repository.read(file).text).join("\n");
  const isIndex = ({ path }: FoundSpec) => /\/index\.\w+$/.test(path);
  const main = siblings.find(({ identifier }) => identifier);
  if (!main)
    return siblings.some((each) => isIndex(each) && requirementsIn(repository, each.files) > 0);
  const linksTo = (from: FoundSpec, { path }: FoundSpec) =>
    ["(", "(./", ": ", ": ./"].some((opening) =>
      textOf(from).includes(`]${opening}${posix.parse(path).name}`),
    );
  return (
    siblings.some(isIndex) ||
    siblings.every((each) => each.identifier || linksTo(main, each) || linksTo(each, main))
  );
}

function isStage(name: string): boolean {
  return STAGES.some((stage) => stage === name);
}
