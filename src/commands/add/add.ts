import { Edits } from "../../base/edits.js";
import { type Addition, type AddRequest, readAddition } from "../../emit/addition.js";
import { deriveSpec } from "../../emit/derive-documents.js";
import { readDraftSchema, regenerate } from "../../emit/regenerate.js";
import { runtimeProblems } from "../../emit/runtime/refresh.js";
import { extendSpec } from "../../emit/spec/addition.js";
import { type Project, schemaPath, specPath } from "../../project/project.js";
import { addTest, extendHandlers } from "./extend-code.js";
import { extendSchema } from "./extend-schema.js";

export interface AddPlan {
  addition: Addition;
  edits: Edits;
  /** What was left out, and why. */
  notes: string[];
}

export async function planAddition(project: Project, request: AddRequest): Promise<AddPlan> {
  const { identifier } = project.manifest;
  const addition = readAddition(request, identifier);
  const edits = new Edits(project.root);
  const schema = readDraftSchema(edits);

  edits.update(schemaPath(), (text) => extendSchema(text, schema, addition));
  const spec = specPath(project.manifest);
  // Broken markers are reported here, with the name of their file.
  edits.update(spec, (text) => deriveSpec(text, schema));
  edits.write(spec, await extendSpec(edits.read(spec), schema, identifier, addition));
  extendHandlers(edits, addition);
  regenerate(project, edits);
  const notes = [...(await addTest(edits, addition)), ...runtimeProblems(edits, project.manifest)];
  return { addition, edits, notes };
}
