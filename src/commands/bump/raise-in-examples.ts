import type { Edits } from "../../base/edits.js";
import { ifReadable } from "../../base/errors.js";
import { isJsonObject } from "../../base/json.js";
import { setMember } from "../../base/json-edit.js";
import { parseJson } from "../../base/json-text.js";
import type { RevisionStep } from "../../emit/raise-revision.js";
import { FIRST_REVISION, REVISION } from "../../extension/revision-setting.js";
import { type ExtensionSchema, withNamedRoot } from "../../extension/schema.js";
import { draftExamples } from "../../project/example-files.js";
import type { Project } from "../../project/project.js";

/**
 * Moves the example files of settings to the new revision, unless they name another. An invalid one
 * moves too, or it would fail for its revision and no longer for the fault that it shows.
 */
export function raiseInExamples(
  project: Project,
  edits: Edits,
  schema: ExtensionSchema,
  { from, to }: RevisionStep,
): void {
  const names = withNamedRoot(schema).settings.map(({ name }) => name);
  for (const { path, definition } of draftExamples(project)) {
    if (!names.includes(definition)) continue;
    const [value] = ifReadable(() => parseJson({ name: path, text: edits.read(path) }).value);
    if (isJsonObject(value) && (value[REVISION] ?? FIRST_REVISION) === from) {
      edits.update(path, (text) => setMember(text, [REVISION], to));
    }
  }
}
