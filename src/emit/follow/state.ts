import type { Edits } from "../../base/edits.js";
import { isJsonObject, type JsonValue, printJson } from "../../base/json.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";
import type { Extension } from "../../extension/extension.js";
import { schemaPath } from "../../project/layout.js";
import type { Project } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";

export const STATE_PATH = "src/generated/state.json";

/** What the project was last brought in line with. Only this tells a new feature from an old one. */
export interface State {
  schema: JsonValue;
  /** What is gone and still spoken of, with a schema that had it. */
  removed?: Array<{ keys: string[]; schema: JsonValue }>;
}

/** The record lies with the generated code. */
export function keepsState({ manifest }: Project): boolean {
  return manifest.hasRegions && manifest.languages.length > 0;
}

/** Undefined for a file that is missing or damaged, as by a merge. Nothing counts as new then. */
export function readState(edits: Edits): State | undefined {
  try {
    const { schema, removed = [] } = JSON.parse(edits.readIfPresent(STATE_PATH) ?? "");
    const isWhole = (each: { keys: unknown }) => Array.isArray(each.keys);
    return isJsonObject(schema) && removed.every(isWhole) ? { schema, removed } : undefined;
  } catch {
    return undefined;
  }
}

/** A file that says the same keeps its formatting. */
export function writeState(edits: Edits, { schema, removed = [] }: State): void {
  if (JSON.stringify(readState(edits)) === JSON.stringify({ schema, removed })) return;
  const state = {
    $comment:
      "Generated. The schema as `generate` last saw it. Commit this file, and do not edit it.",
    schema,
    ...(removed.length > 0 && { removed }),
  };
  edits.write(STATE_PATH, withLineBreaksOf(edits.read(schemaPath()), `${printJson(state)}\n`));
}

export function schemaValueOf({ validSchema }: Extension): JsonValue {
  return validSchema.graph.root.file.json.value;
}

export function isRecorded({ schema }: State, draft: Extension): boolean {
  return JSON.stringify(schema) === JSON.stringify(schemaValueOf(draft));
}

/** Says that the project is in line with the schema in `edits`, after an edit that has seen to that itself. */
export function recordSchema(project: Project, edits: Edits): void {
  if (!keepsState(project)) return;
  writeState(edits, { ...readState(edits), schema: schemaValueOf(readDraft(project, edits)) });
}
