import { posix } from "node:path";
import { groupBy } from "../../base/group-by.js";
import { isJsonObject, type JsonObject } from "../../base/json.js";
import { readEditable } from "../../base/json-edit.js";
import { latestOf, type RepositoryFiles, splitVersion } from "./repository-files.js";

export interface FoundSchema {
  /** As the manifest names it. */
  path: string;
  text: string;
  /** The TypeScript that it is generated from. */
  source?: string;
  /** Whether most of its objects reject keys that they do not list. */
  isClosed: boolean;
}

const GENERATED = /@generated|auto-?generated|generated (?:by|from)|do not edit/i;

/** The repository's own schemas, the likeliest first. A `schema.ts` counts where no JSON comes from it. */
export function findSchemas(repository: RepositoryFiles): FoundSchema[] {
  const latest = latestPaths(repository);
  const inJson = latest
    .filter(
      (path) => path.endsWith(".json") && /schema|(?:^|\/)spec(?:s|ifications?)?\//i.test(path),
    )
    .flatMap((path) => readJsonSchema(repository, path) ?? []);
  const sources = new Set(inJson.map(({ source }) => source));
  const inTypeScript = latest
    .filter((path) => /(?:^|[/.])schema\.ts$/.test(path) && declaredIn(repository, path).size > 0)
    .map((path) => asSchema(repository, path))
    .filter(({ path }) => !sources.has(path));
  const isPlain = ({ path }: FoundSchema) => Number(posix.basename(path) === "schema.json");
  return [...inJson.sort((a, b) => isPlain(b) - isPlain(a)), ...inTypeScript];
}

/** The schema at a path that the user gave. */
export function schemaAt(repository: RepositoryFiles, path: string): FoundSchema {
  return (path.endsWith(".json") && readJsonSchema(repository, path)) || asSchema(repository, path);
}

function asSchema(repository: RepositoryFiles, path: string): FoundSchema {
  return { path: splitVersion(path).pattern, text: repository.read(path).text, isClosed: false };
}

function latestPaths({ paths }: RepositoryFiles): string[] {
  return [...groupBy(paths, (path) => splitVersion(path).pattern).values()].flatMap(latestOf);
}

function readJsonSchema(repository: RepositoryFiles, path: string): FoundSchema | undefined {
  const found = asSchema(repository, path);
  const json = readEditable(found.text);
  const definitions = definitionsOf(json);
  const isSchema =
    definitions.length > 0 ||
    isJsonObject(json.properties) ||
    /json-schema\.org/.test(String(json.$schema));
  // A copy of MCP's own schema, which an extension's may be built on.
  const isCore = [
    "CallToolRequest",
    "ListResourcesRequest",
    "GetPromptRequest",
    "ServerCapabilities",
  ].every((name) => definitions.includes(name));
  if (!isSchema || isCore) return undefined;
  const count = (pattern: RegExp) => found.text.match(pattern)?.length ?? 0;
  const closed = count(/"(?:additional|unevaluated)Properties"\s*:\s*false/g);
  const source = findSource(repository, path, definitions);
  return {
    ...found,
    source: source && splitVersion(source).pattern,
    isClosed: closed > count(/"properties"\s*:\s*\{/g) / 2,
  };
}

function definitionsOf({ $defs, definitions }: JsonObject): string[] {
  return [$defs, definitions].flatMap((each) => (isJsonObject(each) ? Object.keys(each) : []));
}

/** The file of the same name that declares any of its types, or else one that declares most of them. */
function findSource(repository: RepositoryFiles, path: string, definitions: readonly string[]) {
  const shareOf = (file: string) => {
    const declared = declaredIn(repository, file);
    return definitions.filter((name) => declared.has(name)).length;
  };
  const twin = path.replace(/\.json$/, ".ts");
  if (repository.paths.includes(twin) && shareOf(twin) > 0) return twin;
  return latestPaths(repository)
    .filter(
      (file) =>
        /(?:schema|spec|types)[^/]*\.ts$/i.test(file) && shareOf(file) > definitions.length / 2,
    )
    .sort((a, b) => shareOf(b) - shareOf(a))[0];
}

/** Types that are themselves generated, from the JSON or by inference, are no source. */
function declaredIn(repository: RepositoryFiles, path: string): Set<string> {
  const { text } = repository.read(path);
  if (GENERATED.test(text.slice(0, 200))) return new Set();
  const declaration = /^(?:export )?(?:interface|enum|type) (\w+)\b(?!\s*=\s*z\.)/gm;
  return new Set([...text.matchAll(declaration)].map(([, name = ""]) => name));
}
