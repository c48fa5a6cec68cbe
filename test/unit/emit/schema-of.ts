import { readSchema, requireValid } from "../../../src/extension/schema.js";

export function schemaOf(value, otherFiles = {}) {
  const open = (name, json) => ({
    name,
    text: JSON.stringify(json),
    openRelative: (path) => otherFiles[path] && open(path, otherFiles[path]),
  });
  return requireValid(readSchema(open("schema.json", value)));
}
