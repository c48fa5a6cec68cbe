import { refuseMisdeclared } from "../../emit/refuse-schema.js";
import { Extension } from "../../extension/extension.js";
import { showAdded } from "./add.js";
import type { AddRequest, AnyRequest } from "./addition.js";
import { readAddition, readChange } from "./kinds/index.js";

/** The extension with the request in its schema, and no file changed. Throws what `add` would. */
export function tryRequest(extension: Extension, request: AnyRequest): Extension {
  const { identifier, files, validSchema, supportedRevisions } = extension;
  const { source } = validSchema.graph.root.file;
  const edit = readChange(request, extension) ?? readAddition(request as AddRequest, extension);
  const schema = { ...source, text: edit.extendSchema(source.text) };
  const after = new Extension({ ...files, schema }, { identifier }, supportedRevisions);
  refuseMisdeclared(after.validSchema, identifier);
  if ("matches" in edit) showAdded(after, request as AddRequest, edit);
  return after;
}
