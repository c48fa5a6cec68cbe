import { groupBy } from "../../base/group-by.js";
import { titleOf } from "../../extension/document/header.js";
import { findKeywords } from "../../extension/prose/keywords.js";
import { OFFICIAL_PREFIX } from "../../mcp/identifier.js";
import { OFFICIAL_EXTENSIONS } from "../../mcp/names.js";
import { VERSION } from "../../project/manifest.js";
import { type Documents, isIndex } from "./documents.js";
import { splitVersion } from "./repository-files.js";
import { type FoundSchema, isFlatLayout, isSchemaInLayout, statedIdentifier } from "./schemas.js";
import { type FoundSpec, isInLayout, specOf, specsInLayout, specWithParts } from "./specs.js";

/** What to adopt, as the flags say it. */
export interface Selection {
  /** One file or folder for each extension. */
  spec?: string[];
  /** The other files and folders of a single spec. */
  part?: string[];
  schema?: string[];
}

export interface Candidate {
  description: string;
  selection: Selection;
}

export interface Undecided {
  /** If not, nothing names an extension of its own, and the candidates are only guesses. */
  fitSeveral: boolean;
  candidates: Candidate[];
}

const MAX_GUESSES = 8;

/** The specs to adopt, which are none for an extension that is only a schema; or the choice to make. */
export function search(
  documents: Documents,
  schemas: readonly FoundSchema[],
  isSchemaGiven: boolean,
): FoundSpec[] | Undecided {
  const inLayout = specsInLayout(documents);
  const named = namedSpecs(documents, inLayout);
  const fits = [...inLayout, ...named];
  if (fits.length === 1 || (fits.length > 1 && named.length === 0)) return fits;
  if (fits.length > 1) return { fitSeveral: true, candidates: choicesAmong(fits, isSchemaGiven) };

  const normative = documents.paths.filter((path) => documents.hasRequirements(path));
  const [only, another] = normative.filter((path) => path.startsWith("docs/"));
  const isFlat = isFlatLayout(schemas);
  if (isFlat && only && !another) return [specOf(documents, [only]) ?? []].flat();
  const stated = new Set(schemas.flatMap((schema) => statedIdentifier(schema) ?? []));
  const isSchemaAlone =
    isFlat ||
    schemas.some(isSchemaInLayout) ||
    (stated.size === 1 && ![...stated].some((name) => OFFICIAL_EXTENSIONS.has(name)));
  // Any document with requirements might be that schema's spec.
  if (isSchemaGiven || (isSchemaAlone && normative.length === 0)) return [];
  return { fitSeveral: false, candidates: guesses(documents, schemas) };
}

/** The documents outside MCP's layout that have the best claim to each identifier. */
function namedSpecs(documents: Documents, inLayout: readonly FoundSpec[]): FoundSpec[] {
  const all = documents.paths
    .filter((path) => !isInLayout(path) && definesExtension(documents, path))
    .flatMap((path) => specWithParts(documents, path) ?? [])
    .filter(({ identifier }) => !inLayout.some((spec) => spec.identifier === identifier));
  const parts = new Set(all.flatMap(({ files }) => (isFrontPage(files[0]) ? [] : files.slice(1))));
  const whole = all.filter(({ files }) => !parts.has(files[0]));
  // Documents that are parts of each other are all offered.
  const specs = whole.length > 0 ? whole : all;
  // The README and the SEPs speak of a spec that is elsewhere, if there is one.
  const proper = specs.filter(({ files }) => !isFrontPage(files[0]) && !isInSeps(files[0]));
  const claimants = proper.length + inLayout.length > 0 ? proper : specs;
  return [...groupBy(claimants, ({ identifier }) => identifier).values()].flatMap((rivals) => {
    const normative = preferring(rivals, ({ files }) =>
      files.some((file) => documents.hasRequirements(file)),
    );
    return preferring(normative, ({ files }) => documents.read(files[0]).declarations.length > 0);
  });
}

function definesExtension(documents: Documents, path: string): boolean {
  const identifier = documents.identifierOf(path);
  if (identifier === undefined) return false;
  const { sep, declarations } = documents.read(path);
  // Products keep notes on MCP's extensions, and copies of them. Only a SEP proposes a new one.
  if (identifier.startsWith(`${OFFICIAL_PREFIX}/`))
    return sep !== undefined && !OFFICIAL_EXTENSIONS.has(identifier);
  return documents.hasRequirements(path) || (declarations.length > 0 && !isFrontPage(path));
}

function choicesAmong(fits: readonly FoundSpec[], isSchemaGiven: boolean): Candidate[] {
  const each = fits.map((spec) => ({
    description: spec.identifier ?? "in MCP's layout, with no identifier",
    selection: { spec: [pathOnDisk(spec)] },
  }));
  const paths = fits.map(pathOnDisk);
  const stated = fits.flatMap(({ identifier }) => identifier ?? []);
  const distinct = new Set(stated).size;
  if (distinct === stated.length && !isSchemaGiven)
    return [...each, { description: "each as an extension", selection: { spec: paths } }];
  if (distinct > 1 || stated.length < fits.length) return each;
  const selection = { spec: paths.slice(0, 1), part: paths.slice(1) };
  return [...each, { description: "all as the parts of one spec", selection }];
}

/** What speaks most of extensions and of MCP comes first. The order decides nothing. */
function guesses(documents: Documents, schemas: readonly FoundSchema[]): Candidate[] {
  const ranked = documents.paths
    .flatMap((path) => {
      const description = reasonToOffer(documents, path);
      const text = documents.textOf(path);
      const mentions = text.match(/\bMCP\b|\bextension/gi)?.length ?? 0;
      const weight = mentions * Math.log(2 + findKeywords(text).length);
      return description ? { description, selection: { spec: [path] }, weight } : [];
    })
    .sort((a, b) => b.weight - a.weight);
  const alone = preferring(schemas, (schema) => statedIdentifier(schema) !== undefined).map(
    ({ file }) => ({ description: "a schema, without a spec", selection: { schema: [file] } }),
  );
  return [...ranked.slice(0, MAX_GUESSES), ...alone.slice(0, MAX_GUESSES / 2)];
}

function reasonToOffer(documents: Documents, path: string): string | undefined {
  const identifier = documents.identifierOf(path);
  if (identifier) return `mentions ${identifier}`;
  if (documents.hasRequirements(path)) return "has requirements";
  if (!/extension/i.test(documents.textOf(path))) return undefined;
  const title = titleOf(documents.read(path).document)?.title ?? "";
  return /extension/i.test(title) ? "is titled as an extension" : undefined;
}

function pathOnDisk({ paths, files }: FoundSpec): string {
  return paths[0].replace(VERSION, splitVersion(files[0]).version);
}

function preferring<Item>(items: readonly Item[], isBetter: (item: Item) => boolean): Item[] {
  return items.some(isBetter) ? items.filter(isBetter) : [...items];
}

function isFrontPage(path: string): boolean {
  return isIndex(path) && !path.includes("/");
}

export function isInSeps(path: string): boolean {
  return /(?:^|\/)seps\//.test(path);
}
