import { posix } from "node:path";
import { isJsonObject, type JsonObject } from "../../base/json.js";
import { readEditable } from "../../base/json-edit.js";
import { identifierProblem } from "../../mcp/identifier.js";
import { VERSION } from "../../project/manifest.js";
import { patternOf, type RepositoryFiles } from "./repository-files.js";

export interface FoundSchema {
  /** As the manifest names it. */
  path: string;
  /** In the draft, or else in the newest release. */
  file: string;
  text: string;
  definitions: string[];
}

const GENERATED = /@generated|auto-?generated|generated (?:by|from)|do not edit/i;
const SCHEMA_PATH = /schema|(?:^|\/)spec(?:s|ifications?)?\//i;
const DIALECT = /"\$schema"\s*:\s*"[^"]*json-schema\.org/;
/** By these, a copy of MCP's own schema is known, which an extension's may be built on. */
const CORE_DEFINITIONS = [
  "CallToolRequest",
  "ListResourcesRequest",
  "GetPromptRequest",
  "ServerCapabilities",
];

/** Every JSON Schema and `schema.ts` of the repository, with any `schema.json` first. */
export function findSchemas(repository: RepositoryFiles): FoundSchema[] {
  const isPlain = ({ path }: FoundSchema) => Number(posix.basename(path) === "schema.json");
  return repository.latest
    .filter((path) =>
      path.endsWith(".json")
        ? isJsonSchema(path, repository.read(path).text)
        : /(?:^|[/.])schema\.ts$/.test(path) && declaredIn(repository, path).size > 0,
    )
    .map((path) => schemaAt(repository, path))
    .filter(({ definitions }) => !CORE_DEFINITIONS.every((name) => definitions.includes(name)))
    .sort((a, b) => isPlain(b) - isPlain(a));
}

export function schemaAt(repository: RepositoryFiles, file: string): FoundSchema {
  const { text } = repository.read(file);
  const definitions = file.endsWith(".json") ? definitionsOf(readEditable(text)) : [];
  return { path: patternOf(file), file, text, definitions };
}

export function isSchemaInLayout({ path }: FoundSchema): boolean {
  return path.startsWith(`schema/${VERSION}/`);
}

/** MCP's layout for an extension without versions: `schema.ts` and its JSON at the top. */
export function isFlatLayout(schemas: readonly FoundSchema[]): boolean {
  return ["schema.ts", "schema.json"].every((name) => schemas.some(({ path }) => path === name));
}

export function statedIdentifier({ text }: FoundSchema): string | undefined {
  const stated = /extension identifier:? `?([\w.-]+\/[\w.-]*\w)/i.exec(text)?.[1];
  return stated && !identifierProblem(stated) ? stated : undefined;
}

/** Whether most of their objects reject keys that they do not list. */
export function areClosed(schemas: readonly FoundSchema[]): boolean {
  const count = (pattern: RegExp) =>
    schemas.reduce((sum, { text }) => sum + (text.match(pattern)?.length ?? 0), 0);
  const closed = count(/"(?:additional|unevaluated)Properties"\s*:\s*false/g);
  return closed > count(/"properties"\s*:\s*\{/g) / 2;
}

/** The file of the same name that declares any of its types, or else one that declares most of them. */
export function findSource(
  repository: RepositoryFiles,
  { file, definitions }: FoundSchema,
): string | undefined {
  const shareOf = (path: string) => {
    const declared = declaredIn(repository, path);
    return definitions.filter((name) => declared.has(name)).length;
  };
  const twin = file.replace(/\.json$/, ".ts");
  if (repository.paths.includes(twin) && shareOf(twin) > 0) return twin;
  return repository.latest
    .filter(
      (path) =>
        /(?:schema|spec|types)[^/]*\.ts$/i.test(path) && shareOf(path) > definitions.length / 2,
    )
    .sort((a, b) => shareOf(b) - shareOf(a))[0];
}

function isJsonSchema(path: string, text: string): boolean {
  if (!SCHEMA_PATH.test(path) && !DIALECT.test(text)) return false;
  const json = readEditable(text);
  if (/json-schema\.org/.test(String(json.$schema))) return true;
  return (
    SCHEMA_PATH.test(path) && (definitionsOf(json).length > 0 || isJsonObject(json.properties))
  );
}

function definitionsOf({ $defs, definitions }: JsonObject): string[] {
  return [$defs, definitions].flatMap((each) => (isJsonObject(each) ? Object.keys(each) : []));
}

/** Types that are themselves generated, from the JSON or by inference, are no source. */
function declaredIn(repository: RepositoryFiles, path: string): Set<string> {
  const { text } = repository.read(path);
  if (GENERATED.test(text.slice(0, 200))) return new Set();
  const declaration = /^(?:export )?(?:interface|enum|type) (\w+)\b(?!\s*=\s*z\.)/gm;
  return new Set([...text.matchAll(declaration)].map(([, name = ""]) => name));
}
