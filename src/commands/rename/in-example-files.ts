import type { Edits } from "../../base/edits.js";
import { parseJsonTree } from "../../base/json-tree.js";
import type { Renaming } from "../../emit/renaming.js";
import { examplesPathOf } from "../../extension/example-files.js";
import { draftExamples } from "../../project/example-files.js";
import { schemaPath } from "../../project/layout.js";
import type { OwnFiles } from "../../project/own-files.js";
import type { Project } from "../../project/project.js";
import type { Schema } from "../../schema/load/node.js";
import { editFiles } from "../bump/rename-files.js";
import { findKeys, toJsonNode } from "./value-keys.js";

/** Renames the field wherever the schema has it in an example file, and moves the definitions' folders. */
export function renameInExampleFiles(
  project: Project,
  edits: Edits,
  own: OwnFiles,
  graph: Schema,
  renaming: Renaming,
): void {
  const folder = examplesPathOf(schemaPath());
  const nodes = new Map(
    draftExamples(project).map(({ path, definition }) => [path, graph.definitions.get(definition)]),
  );
  if (nodes.size === 0) return;
  editFiles(edits, own.list(folder), (text, path) => {
    const node = nodes.get(path);
    const tree = node && parseJsonTree(text);
    return node && tree ? findKeys(toJsonNode(tree), [node], renaming) : [];
  });
  for (const { from, to } of renaming.definitions) {
    const [before, after] = [`${folder}/${from}`, `${folder}/${to}`];
    for (const path of from === to ? [] : own.list(before)) {
      edits.move(path, after + path.slice(before.length));
    }
  }
}
