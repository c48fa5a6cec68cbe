import { posix } from "node:path";
import { type Documents, isIndex } from "./documents.js";
import { targetOf } from "./repository-files.js";
import {
  type FoundSchema,
  findSource,
  isFlatLayout,
  isSchemaInLayout,
  statedIdentifier,
} from "./schemas.js";
import { type FoundSpec, isInLayout } from "./specs.js";

export interface NamedSpec {
  name: string;
  spec?: FoundSpec;
}

/** The schemas that something ties to this one of the extensions. TypeScript counts where no JSON does. */
export function ownSchemas(
  documents: Documents,
  schemas: readonly FoundSchema[],
  { name, spec }: NamedSpec,
  all: readonly NamedSpec[],
): FoundSchema[] {
  const isAlone = all.length === 1;
  const links = new Set(spec?.files.flatMap((file) => [...documents.linksOf(file)]));
  const folder = spec && posix.dirname(spec.files[0]);
  const hasFolderToItself = !documents.paths.some(
    (path) =>
      posix.dirname(path) === folder &&
      !spec?.files.includes(path) &&
      !isIndex(path) &&
      documents.hasRequirements(path),
  );
  const hasRepositoryToItself = isAlone && spec !== undefined && isInLayout(spec.files[0]);
  const isFlat = isFlatLayout(schemas);

  const isTied = (schema: FoundSchema) => {
    const { path, file, text } = schema;
    const isNamed = hasName(path, name);
    if (!isNamed && all.some((other) => hasName(path, other.name))) return false;
    const stated = statedIdentifier(schema);
    if (stated && stated !== (spec?.identifier ?? stated)) return false;
    if (links.has(file) || namesIdentifier(text, spec?.identifier) || (stated && !spec))
      return true;
    if (spec?.files.some((each) => documents.textOf(each).includes(`\`${file}\``))) return true;
    const isInSchemaFolder = /^schemas?\//.test(path);
    const isBeside =
      folder !== undefined && /^(?:schemas?\/.*|[^/]*)$/.test(posix.relative(folder, file));
    if (isNamed && (isInSchemaFolder || isBeside)) return true;
    // At the top of a product's repository, a spec lies beside everything.
    if (isBeside && hasFolderToItself && (folder !== "." || /^schema\.\w+$/.test(path)))
      return true;
    if (hasRepositoryToItself && (isInSchemaFolder || posix.parse(path).name === "schema"))
      return true;
    return isAlone && (isSchemaInLayout(schema) || (isFlat && path === "schema.json"));
  };

  const tied = schemas.filter(isTied);
  // JSON that is generated from a tied file has to be held to it.
  const sources = new Set(tied.map(({ file }) => file).filter((file) => file.endsWith(".ts")));
  const isGenerated = (schema: FoundSchema) =>
    sources.size > 0 && sources.has(findSource(documents.repository, schema) ?? "");
  const inJson = new Set(
    schemas.filter(
      (each) => each.path.endsWith(".json") && (tied.includes(each) || isGenerated(each)),
    ),
  );
  const byFile = new Map(schemas.map((schema) => [schema.file, schema]));
  for (const { file, text } of inJson) {
    for (const [, reference = ""] of text.matchAll(/"\$ref"\s*:\s*"([^"#]+)/g)) {
      const referred = byFile.get(targetOf(file, reference));
      if (referred) inJson.add(referred);
    }
  }
  return inJson.size > 0 ? [...inJson] : tied;
}

/** Whether the name is a whole word of the path, as `tags` is in `schema/tags-result.json`. */
export function hasName(path: string, name: string): boolean {
  const words = (text: string) => `/${text.toLowerCase().replace(/[._-]/g, "/")}/`;
  return words(path).includes(words(name));
}

export function namesIdentifier(text: string, identifier: string | undefined): boolean {
  return identifier !== undefined && text.split(/[^\w./-]|\.(?!\w)/).includes(identifier);
}
