import { mapSource, type Source } from "../base/source.js";
import { Extension } from "../extension/extension.js";
import { nameOfRoot } from "../extension/join-schemas.js";
import { hasUnfollowedImport, haveSameModules } from "../extension/references.js";
import { renameIdentifier } from "../extension/rename.js";
import { readSchema } from "../extension/schema.js";
import type { FindingData, Report } from "../report/finding.js";
import { mergeWithSource, withOpenObjects } from "./generated-schema.js";
import type { CompareSpecsOptions } from "./requirements/diff.js";
import type { Rewordings } from "./requirements/match.js";
import { joinReports, pairSchemaFiles, reportRemovedFile, withRootNamed } from "./schema-files.js";

const REFERENCE_TO_ANOTHER_FILE = /"\$(?:ref|dynamicRef)"\s*:\s*"(?!#)/;

const WITH_TEXT = { digests: "with text" } as const;

export interface EditionOptions {
  /** Asked only if the words leave it open which requirement became which. */
  readRewordings?(): Promise<Rewordings>;
  /** Compares the closed objects of a JSON schema as open ones. */
  peersIgnoreUnknownKeys?: boolean;
}

/** Compares two editions of one extension. Each half's engine loads only if that half has changed. */
export async function compareEditions(
  earlier: Extension,
  now: Extension,
  options: EditionOptions = {},
): Promise<Report<FindingData>> {
  const old = underIdentifier(earlier, now.identifier);
  const schemas = mergeWithSource(
    await compareSchemasOf(old, now, options),
    await compareSourcesOf(old, now),
  );
  const specs = await compareSpecsOf(old, now, options);
  const compared =
    schemas.compared || specs.compared ? { ...schemas.compared, ...specs.compared } : undefined;
  return {
    ...schemas,
    ...(compared && { compared }),
    findings: [...schemas.findings, ...specs.findings],
  };
}

/** Whether both have the same bytes, so that nothing needs to be parsed to compare them. */
export function areIdentical(old: Extension, now: Extension): boolean {
  return hasSameSchema(old, now) && hasSameSource(old, now) && hasSameSpec(old, now);
}

function hasSameSpec({ files: old }: Extension, { files: now }: Extension): boolean {
  const [before = [], after = []] = [old.spec, now.spec];
  return before.length === after.length && before.every(({ text }, at) => text === after[at]?.text);
}

function hasSameSchema({ files: old }: Extension, { files: now }: Extension): boolean {
  const { pairs, removed, added } = pairSchemaFiles(old.schema ?? [], now.schema ?? []);
  return (
    removed.length + added.length === 0 && pairs.every((pair) => isSameFile(pair.old, pair.now))
  );
}

function isSameFile(old: Source, now: Source): boolean {
  if (now.name.endsWith(".ts")) return haveSameModules(old, now);
  return old.text === now.text && !REFERENCE_TO_ANOTHER_FILE.test(now.text);
}

async function compareSchemasOf(
  old: Extension,
  now: Extension,
  options: EditionOptions,
): Promise<Report<FindingData>> {
  if (!old.files.schema || !now.files.schema) return { findings: [] };
  const { pairs, removed } = pairSchemaFiles(old.files.schema, now.files.schema);
  const read = ({ files, schemaFiles }: Extension, source: Source) =>
    (!options.peersIgnoreUnknownKeys && schemaFiles[files.schema?.indexOf(source) ?? 0]) ||
    readSchema(withOpenObjects(source));
  const reports = new Map<string, Report<FindingData>>();
  for (const { old: before, now: after } of pairs) {
    // The same text may import something that has changed, and the report must say that it cannot tell.
    if (isSameFile(before, after) && !hasUnfollowedImport(after)) continue;
    const { compareSchemas } = await import("./schemas.js");
    const schema = read(now, after);
    const report = compareSchemas(read(old, before), schema, {
      ...WITH_TEXT,
      newSpec: now.files.spec,
      identifier: now.identifier || undefined,
    });
    const isAlone = now.files.schema.length === 1;
    reports.set(
      after.name,
      isAlone ? report : withRootNamed(report, nameOfRoot(schema.graph.root)),
    );
  }
  const joined = joinReports(reports);
  return { ...joined, findings: [...joined.findings, ...removed.map(reportRemovedFile)] };
}

function hasSameSource({ files: old }: Extension, { files: now }: Extension): boolean {
  return haveSameModules(old.schemaSource, now.schemaSource);
}

/** The JSON may not have been generated again, so its source is judged as well. */
async function compareSourcesOf(old: Extension, now: Extension): Promise<Report<FindingData>> {
  const [before, after] = [old.files.schemaSource, now.files.schemaSource];
  const isSame = hasSameSource(old, now) && !hasUnfollowedImport(after);
  if (isSame || !before || !after) return { findings: [] };
  const { compareSchemas } = await import("./schemas.js");
  return compareSchemas(readSchema(before), readSchema(after), {
    ...WITH_TEXT,
    newSpec: now.files.spec,
  });
}

async function compareSpecsOf(
  old: Extension,
  now: Extension,
  { readRewordings }: EditionOptions,
): Promise<Report<FindingData>> {
  if (hasSameSpec(old, now) || !old.spec) return { findings: [] };
  const { compareSpecs } = await import("./requirements/diff.js");
  const compare = (options: CompareSpecsOptions) =>
    compareSpecs(old.specFiles, now.specFiles, {
      schemaIsCompared: true,
      schemas: { old: () => old.schema, now: () => now.schema },
      ...WITH_TEXT,
      ...options,
    });
  let isInDoubt = false;
  const report = compare({
    onDoubt: () => {
      isInDoubt = true;
    },
  });
  const rewordings = (isInDoubt && (await readRewordings?.())) || [];
  return rewordings.length > 0 ? compare({ rewordings }) : report;
}

/** The extension as it would read under the other identifier, so that the move itself is no change. */
function underIdentifier(extension: Extension, identifier: string): Extension {
  if (extension.identifier === identifier) return extension;
  const carryOver = (source: Source) => ({
    ...source,
    ...mapSource(source, (text) => renameIdentifier(text, extension.identifier, identifier)),
  });
  const { schema, schemaSource, spec } = extension.files;
  return new Extension(
    {
      schema: schema?.map(carryOver),
      schemaSource: schemaSource && carryOver(schemaSource),
      spec: spec?.map(carryOver),
    },
    { identifier },
  );
}
