import { Edits } from "../base/edits.js";
import type { JsonObject } from "../base/json.js";
import { parseJsonObject } from "../base/json-edit.js";
import { withLineBreaksOf } from "../base/line-breaks.js";
import { type Project, schemaPath, sepPaths, specPath, TYPES_PATH } from "../project/project.js";
import { deriveSep, deriveSpec } from "./derive-documents.js";
import { refreshRuntime } from "./runtime/refresh.js";
import { generateTypes } from "./types/types.js";

export function readDraftSchema(edits: Edits): JsonObject {
  return parseJsonObject(schemaPath(), edits.read(schemaPath()));
}

/** Brings the types, the runtime, the spec's tables and the SEP in line with the schema and spec in `edits`. */
export function regenerate(project: Project, edits = new Edits(project.root)): Edits {
  const schema = readDraftSchema(edits);
  const types = generateTypes(schema, project.manifest.identifier);
  edits.write(TYPES_PATH, withLineBreaksOf(edits.readIfPresent(TYPES_PATH) ?? "", types));
  refreshRuntime(edits, project.manifest);

  const spec = specPath(project.manifest);
  edits.update(spec, (text) => deriveSpec(text, schema));
  for (const sep of sepPaths(project))
    edits.update(sep, (text) => deriveSep(text, edits.read(spec)));
  return edits;
}
