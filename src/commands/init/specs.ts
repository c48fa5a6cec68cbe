import { posix } from "node:path";
import { groupBy } from "../../base/group-by.js";
import { STAGES } from "../../mcp/stages.js";
import { VERSION } from "../../project/manifest.js";
import { isSpecPath } from "../../project/spec-paths.js";
import { type Documents, isIndex } from "./documents.js";
import { isAt, latestOf, patternOf } from "./repository-files.js";

export interface FoundSpec {
  /** Files and folders, as the manifest names them. The first is the main one. */
  paths: [string, ...string[]];
  /** Its files in the draft, or else in the newest release. */
  files: [string, ...string[]];
  identifier?: string;
}

const LAYOUT_FOLDER = "specification";

/** Whether a path lies where MCP's own repositories keep their specs. */
export function isInLayout(path: string): boolean {
  const [folder, next = ""] = patternOf(path).split("/");
  return folder === LAYOUT_FOLDER && (next.startsWith(VERSION) || isStage(next));
}

/** Each file or folder in MCP's layout is a spec, unless they are the chapters of one. */
export function specsInLayout(documents: Documents): FoundSpec[] {
  const places = new Set(documents.paths.filter(isInLayout).map(placeInLayout));
  const entries = [...places].flatMap((place) => specOf(documents, [place]) ?? []);
  const specs = [...groupBy(entries, ({ paths }) => posix.dirname(paths[0]))].flatMap(
    ([folder, siblings]) =>
      posix.basename(folder) === VERSION && areChapters(documents, siblings)
        ? (specOf(documents, [folder]) ?? [])
        : siblings,
  );
  const isSpec = ({ files, identifier }: FoundSpec) =>
    identifier !== undefined || files.some((file) => documents.hasRequirements(file));
  // The folder may also have an overview, but its only document is the spec.
  return specs.length === 1 ? specs : specs.filter(isSpec);
}

/** The spec that consists of these files and folders, if the first has a document. */
export function specOf(
  documents: Documents,
  [main, ...parts]: readonly [string, ...string[]],
): FoundSpec | undefined {
  const named = [...new Set([main, ...parts].map(patternOf))];
  const [path, ...others] = named.filter(
    (each) => !named.some((other) => other !== each && isAt(other, each)),
  );
  const [file, ...more] = new Set(named.flatMap((each) => filesAt(documents, each)));
  if (path === undefined || file === undefined) return undefined;
  const identifier = documents.identifierOfAll([file, ...more]);
  return { paths: [path, ...others], files: [file, ...more], identifier };
}

/** The spec whose main file or folder this is. */
export function specWithParts(documents: Documents, path: string): FoundSpec | undefined {
  const [main] = filesAt(documents, patternOf(path));
  const hasParts = main !== undefined && isSpecPath(path) && !isInLayout(path);
  return specOf(documents, [path, ...(hasParts ? partsOf(documents, main) : [])]);
}

export function filesAt({ repository }: Documents, pattern: string): string[] {
  return latestOf(
    repository.paths.filter((path) => isSpecPath(path) && isAt(pattern, patternOf(path))),
  );
}

/**
 * A link alone does not make a part: a product's extension also links to the product's other specs.
 * The part has to lie in the document's own folder, or have the requirements that the document lacks.
 */
function partsOf(documents: Documents, main: string): string[] {
  const links = documents.linksOf(main);
  const identifier = documents.identifierOf(main);
  const linked = documents.paths.filter(
    (path) =>
      path !== main &&
      links.has(path) &&
      (documents.identifierOf(path) ?? identifier) === identifier,
  );
  const { dir, name } = posix.parse(main);
  const ownsFolder = dir !== "" && (isIndex(main) || patternOf(dir).endsWith(VERSION));
  const folder = ownsFolder ? dir : posix.join(dir, name);
  const isInside = (path: string) => isAt(folder.toLowerCase(), path.toLowerCase());
  const isContents = !documents.hasRequirements(main);
  const parts = linked.filter(
    (path) => isInside(path) || (isContents && documents.hasRequirements(path)),
  );
  // Naming the folder also guards the parts that are added later.
  const written = parts.find(isInside)?.slice(0, folder.length);
  const isWhole =
    written !== undefined &&
    filesAt(documents, patternOf(written)).every((path) => path === main || parts.includes(path));
  return isWhole ? [written, ...parts] : parts;
}

/** The path up to the first name below a stage and a version, and a version below that. */
function placeInLayout(path: string): string {
  const names = patternOf(path).split("/");
  const own = names.findIndex((name, at) => at > 0 && name !== VERSION && !isStage(name));
  return names.slice(0, Math.max(own, names.indexOf(VERSION)) + 1).join("/");
}

/** Chapters have one identifier at most, and an index or links that tie them together. */
function areChapters(documents: Documents, siblings: readonly FoundSpec[]): boolean {
  const identifiers = new Set(siblings.flatMap(({ identifier }) => identifier ?? []));
  if (siblings.length < 2 || identifiers.size > 1) return false;
  const index = siblings.find(({ paths }) => /\/index\.\w+$/.test(paths[0]));
  const main = siblings.find(({ identifier }) => identifier);
  if (!main) return index !== undefined && documents.hasRequirements(index.files[0]);
  const linksTo = (from: FoundSpec, to: FoundSpec) =>
    from.files.some((file) =>
      [...documents.linksOf(file)].some((target) => isAt(to.paths[0], patternOf(target))),
    );
  return (
    index !== undefined ||
    siblings.every((each) => each.identifier || linksTo(main, each) || linksTo(each, main))
  );
}

function isStage(name: string): boolean {
  return STAGES.some((stage) => stage === name);
}
