import { Edits } from "../base/edits.js";
import { ifReadable } from "../base/errors.js";
import type { Extension } from "../extension/extension.js";
import { readSchema } from "../extension/schema.js";
import type { FillOptions } from "../markdown/edit/regions.js";
import type { Revision } from "../mcp/revisions/revision.js";
import { schemaPath, specPath } from "../project/layout.js";
import { type Project, sepPaths } from "../project/project.js";
import { readDraft } from "../project/read-extension.js";
import { fileUrlIn } from "../project/repository.js";
import { deriveSep } from "./documents/sep/derive.js";
import { deriveSpec, type Tables, tablesOf } from "./documents/spec/derive.js";
import { earlierSources } from "./earlier-sources.js";
import { readState, recordOf, statePath, writeState } from "./follow/state.js";
import type { RegenerateOptions } from "./language.js";
import { languagesOf } from "./languages.js";
import { refuseMisdeclared } from "./refuse-schema.js";

/** Brings the generated code, the spec's tables and the SEP in line with the schema and spec in `edits`. */
export function regenerate(
  project: Project,
  edits = new Edits(project.root),
  { writtenClaims, ...options }: RegenerateOptions & { writtenClaims?: readonly Revision[] } = {},
): Edits {
  if (!project.manifest.hasRegions) return edits;
  const extension = readDraft(project, edits, writtenClaims);
  refuseMisdeclared(extension.validSchema, project.manifest.identifier);
  for (const language of languagesOf(project))
    language.regenerate(project, edits, extension, options);
  fillDocuments(project, edits, extension, options);
  // A project from before this file is not stale for lacking it.
  const mayLack = options.keepChecksums && edits.readIfPresent(statePath(project)) === undefined;
  if (!mayLack && !readState(project, edits)) {
    writeState(project, edits, recordOf(extension));
  }
  return edits;
}

/** Fills the regions of the spec and the SEPs. Throws an `EditedRegionError` rather than lose text. */
export function regenerateDocuments(
  project: Project,
  edits: Edits,
  options: FillOptions = {},
): void {
  if (!project.manifest.hasRegions) return;
  fillDocuments(project, edits, readDraft(project, edits), options);
}

function fillDocuments(
  project: Project,
  edits: Edits,
  { validSchema, supportedRevisions }: Extension,
  options: FillOptions,
): void {
  const spec = specPath(project.manifest);
  edits.update(spec, (text) =>
    deriveSpec(text, tablesOf(validSchema, supportedRevisions), {
      ...options,
      earlier: earlierTables(project),
    }),
  );

  const earlier = earlierSources(project, (version) => specPath(project.manifest, version));
  const fileUrl =
    languagesOf(project)
      .map((language) => language.fileUrl(edits))
      .find(Boolean) ?? fileUrlIn(project.manifest.repository ?? "");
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
