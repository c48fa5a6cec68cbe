import type { Edits } from "../../base/edits.js";
import { isJsonObject, type JsonObject, type JsonValue, printJson } from "../../base/json.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";
import type { Extension } from "../../extension/extension.js";
import { schemaPath } from "../../project/layout.js";
import { hasPackage } from "../../project/manifest.js";
import type { Project } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import { allNodesOf } from "../../schema/load/node.js";

/** A schema at one moment. */
export type SchemaRecord = {
  schema: JsonValue;
  /** The other files that it refers to, by their paths. */
  files?: JsonObject;
};

/** What the project was last brought in line with. Only this tells a new feature from an old one. */
export type State = SchemaRecord & {
  /** The keys of features that the first record found without a section. */
  pending?: string[];
  /** What is gone and still spoken of, with a schema that had it. */
  removed?: Array<SchemaRecord & { keys: string[] }>;
};

/** The record lies with the generated code, or else with the tool. */
export function statePath({ manifest }: Project): string {
  return hasPackage(manifest) ? "src/generated/state.json" : ".mcp-extension/state.json";
}

/** Undefined for a file that is missing or damaged, as by a merge. */
export function readState(project: Project, edits: Edits): State | undefined {
  try {
    const state = JSON.parse(edits.readIfPresent(statePath(project)) ?? "");
    const { schema, pending = [], removed = [] } = state;
    const isWhole = (each: { keys: unknown }) => Array.isArray(each.keys);
    return isJsonObject(schema) && Array.isArray(pending) && removed.every(isWhole)
      ? inOrder(state)
      : undefined;
  } catch {
    return undefined;
  }
}

/** A file that says the same keeps its formatting. */
export function writeState(project: Project, edits: Edits, state: State): void {
  if (JSON.stringify(readState(project, edits)) === JSON.stringify(inOrder(state))) return;
  const $comment =
    "Generated. The schema as `generate` last saw it. Commit this file, and do not edit it.";
  const text = printJson({ $comment, ...inOrder(state) } as JsonObject);
  edits.write(statePath(project), withLineBreaksOf(edits.read(schemaPath()), `${text}\n`));
}

/** Without the members that say nothing. */
function inOrder({ schema, files, pending = [], removed = [] }: State): State {
  return {
    schema,
    ...(files && { files }),
    ...(pending.length > 0 && { pending }),
    ...(removed.length > 0 && { removed }),
  };
}

export function recordOf({ validSchema: { graph } }: Extension): SchemaRecord {
  const main = graph.root.file;
  const others = [...new Set(allNodesOf(graph).map(({ file }) => file))]
    .filter((file) => file !== main)
    .map(({ source, json }) => [source.name, json.value]);
  return {
    schema: main.json.value,
    ...(others.length > 0 && { files: Object.fromEntries(others) }),
  };
}

export function isRecorded({ schema, files, pending }: State, draft: Extension): boolean {
  return !pending && JSON.stringify({ schema, files }) === JSON.stringify(recordOf(draft));
}

/** Says that the project is in line with the schema in `edits`, after an edit that has seen to that itself. */
export function recordSchema(project: Project, edits: Edits): void {
  if (!project.manifest.hasRegions) return;
  writeState(project, edits, {
    ...recordOf(readDraft(project, edits)),
    removed: readState(project, edits)?.removed,
  });
}
