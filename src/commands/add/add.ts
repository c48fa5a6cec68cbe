import { Edits } from "../../base/edits.js";
import { type Addition, type AddRequest, readAddition } from "../../emit/addition.js";
import { regenerate, regenerateDocuments } from "../../emit/regenerate.js";
import { runtimeProblems } from "../../emit/runtime/refresh.js";
import { extendSpec } from "../../emit/spec/addition.js";
import { type Project, schemaPath, specPath } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import { addTest, extendHandlers } from "./extend-code.js";
import { extendSchema } from "./extend-schema.js";

export interface AddPlan {
  addition: Addition;
  edits: Edits;
  /** What was left out, and why. */
  notes: string[];
}

export function planAddition(
  project: Project,
  request: AddRequest,
  edits = new Edits(project.root),
): AddPlan {
  const extension = readDraft(project, edits);
  const addition = readAddition(request, extension);
  const schema = extension.validSchema;

  // A region without a checksum can only be told from an edited one before its source changes.
  regenerateDocuments(project, edits);
  edits.update(schemaPath(), (text) => extendSchema(text, schema, addition));
  const spec = specPath(project.manifest);
  edits.write(spec, extendSpec(edits.read(spec), extension, addition));
  extendHandlers(edits, addition);
  regenerate(project, edits);
  const notes = [...addTest(edits, addition), ...runtimeProblems(edits, project.manifest)];
  return { addition, edits, notes };
}
