import { Edits } from "../base/edits.js";
import { ifReadable } from "../base/errors.js";
import { withLineBreaksOf } from "../base/line-breaks.js";
import { type ExtensionSchema, readSchema } from "../extension/schema.js";
import type { FillOptions } from "../markdown/edit/regions.js";
import { readPackage } from "../project/package-json.js";
import {
  type Project,
  readmePath,
  schemaPath,
  sepPaths,
  specPath,
  TYPES_PATH,
} from "../project/project.js";
import { readDraft } from "../project/read-extension.js";
import { fileUrlFrom } from "../project/repository.js";
import { deriveSep } from "./documents/sep/derive.js";
import { deriveSpec, type Tables, tablesOf } from "./documents/spec/derive.js";
import { earlierSources } from "./earlier-sources.js";
import { refuseMisdeclared, refuseUncheckable } from "./refuse-schema.js";
import { differsInFormatAlone } from "./typescript/code/syntax-checksum.js";
import { deriveReadme, USAGE_MARKER } from "./typescript/readme-usage.js";
import { hasHandlers, refreshRuntime } from "./typescript/runtime/refresh.js";
import { generateTypes } from "./typescript/types/types.js";

export interface RegenerateOptions extends FillOptions {
  /** Write src/generated/ as `create` would, whatever has been formatted or edited there. */
  restoreCode?: boolean;
}

/** Brings the types, the runtime, the README, the spec's tables and the SEP in line with the schema and spec in `edits`. */
export function regenerate(
  project: Project,
  edits = new Edits(project.root),
  { restoreCode, ...options }: RegenerateOptions = {},
): Edits {
  if (!project.manifest.hasRegions) return edits;
  const { validSchema: schema, required } = readDraft(project, edits);
  refuseMisdeclared(schema, project.manifest.identifier);
  const hasCode = hasHandlers(edits);
  if (hasCode) refuseUncheckable(schema);
  writeTypes(edits, generateTypes(schema, project.manifest.identifier), restoreCode);
  refreshRuntime(edits, project.manifest, required, restoreCode);
  const readme = readmePath(edits);
  if (hasCode && edits.readIfPresent(readme)?.includes(USAGE_MARKER)) {
    const packageName = String(readPackage(edits).name);
    const usage = { packageName, schema, required };
    edits.update(readme, (text) => deriveReadme(text, usage, options));
  }
  fillDocuments(project, edits, schema, options);
  return edits;
}

/** Fills the regions of the spec and the SEPs. Throws an `EditedRegionError` rather than lose text. */
export function regenerateDocuments(
  project: Project,
  edits: Edits,
  options: FillOptions = {},
): void {
  if (!project.manifest.hasRegions) return;
  fillDocuments(project, edits, readDraft(project, edits).validSchema, options);
}

function writeTypes(edits: Edits, types: string, restore = false): void {
  const present = edits.readIfPresent(TYPES_PATH) ?? "";
  const wanted = withLineBreaksOf(present, types);
  if (restore || wanted === present || !differsInFormatAlone(present, wanted)) {
    edits.write(TYPES_PATH, wanted);
  }
}

function fillDocuments(
  project: Project,
  edits: Edits,
  schema: ExtensionSchema,
  options: FillOptions,
): void {
  const spec = specPath(project.manifest);
  edits.update(spec, (text) =>
    deriveSpec(text, tablesOf(schema), { ...options, earlier: earlierTables(project) }),
  );

  const earlier = earlierSources(project, (version) => specPath(project.manifest, version));
  const fileUrl = fileUrlFrom(readPackage(edits));
  for (const sep of sepPaths(project, edits)) {
    edits.update(sep, (text) =>
      deriveSep(text, edits.read(spec), { ...options, earlier, fileUrl }),
    );
  }
}

function earlierTables(project: Project): Iterable<Tables> {
  const schemas = earlierSources(project, schemaPath);
  return {
    *[Symbol.iterator]() {
      for (const text of schemas) {
        yield* ifReadable(() => tablesOf(readSchema({ name: schemaPath(), text })));
      }
    },
  };
}
