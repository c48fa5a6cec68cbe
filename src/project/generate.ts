import { generateTypes } from "../codegen/types.js";
import type { JsonObject } from "../json.js";
import { deriveSep, deriveSpec } from "./derive-documents.js";
import { Edits } from "./edits.js";
import { parseJsonObject } from "./json-text.js";
import { withLineBreaksOf } from "./line-breaks.js";
import { type Project, schemaPath, sepPaths, specPath, TYPES_PATH } from "./project.js";

export function readDraftSchema(edits: Edits): JsonObject {
  return parseJsonObject(schemaPath(), edits.read(schemaPath()));
}

/** Brings the types, the spec's tables and the SEP in line with the schema and spec in `edits`. */
export function regenerate(project: Project, edits = new Edits(project.root)): Edits {
  const schema = readDraftSchema(edits);
  const types = generateTypes(schema, project.manifest.identifier);
  edits.write(TYPES_PATH, withLineBreaksOf(edits.readIfPresent(TYPES_PATH) ?? "", types));

  const spec = specPath(project.manifest);
  edits.update(spec, (text) => deriveSpec(text, schema));
  for (const sep of sepPaths(project))
    edits.update(sep, (text) => deriveSep(text, edits.read(spec)));
  return edits;
}
