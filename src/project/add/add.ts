import { deriveSpec } from "../derive-documents.js";
import { Edits } from "../edits.js";
import { readDraftSchema, regenerate } from "../generate.js";
import { type Project, schemaPath, specPath } from "../project.js";
import { type Addition, type AddRequest, readAddition } from "./addition.js";
import { addTest, extendHandlers } from "./extend-code.js";
import { extendSchema } from "./extend-schema.js";
import { extendSpec } from "./extend-spec.js";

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
  return { addition, edits, notes: await addTest(edits, addition) };
}
