import { posix } from "node:path";
import { InputError } from "../base/errors.js";
import { type JsonText, parseJson } from "../base/json-text.js";
import type { Source } from "../base/source.js";
import type { SchemaNode } from "../schema/load/node.js";
import { nameRoot } from "./join-schemas.js";
import { type ExtensionSchema, withNamedRoot } from "./schema.js";

export interface ExampleFile {
  path: string;
  /** Its path from the examples' folder, which is the same in the draft and in a release. */
  name: string;
  /** The name of its folder, which the schema may lack. */
  definition: string;
  /** Whether it is meant to fit the definition. */
  isValid: boolean;
}

export interface ExampleFolder {
  path: string;
  files: ExampleFile[];
  /** The files that are no examples, by their paths from this folder. */
  others: string[];
}

const FOLDER = "examples";
const EXAMPLE_NAME = /^([^/]+)\/(?:(valid|invalid)\/)?[^/]+\.json$/;
const HIDDEN = /(?:^|\/)\./;

export function examplesPathOf(schemaPath: string): string {
  return posix.join(posix.dirname(schemaPath.replaceAll("\\", "/")), FOLDER);
}

/** What lies beside a schema. `list` gives the files at any depth below a folder. */
export function findExamples(
  schemaPath: string,
  list: (folder: string) => string[],
): ExampleFolder {
  const folder: ExampleFolder = { path: examplesPathOf(schemaPath), files: [], others: [] };
  for (const path of list(folder.path).sort()) {
    const name = path.slice(folder.path.length + 1);
    if (name === "" || HIDDEN.test(name)) continue;
    const [, definition, kind] = EXAMPLE_NAME.exec(name) ?? [];
    if (definition === undefined) folder.others.push(name);
    else folder.files.push({ path, name, definition, isValid: kind !== "invalid" });
  }
  return folder;
}

/** The names that a folder of examples may have. A root that describes a value has one too. */
export function exampleDefinitionsOf(schema: ExtensionSchema): Map<string, SchemaNode> {
  return new Map([...nameRoot(schema.graph), ...withNamedRoot(schema).graph.definitions]);
}

/** From wherever the schema comes: the disk or a commit. Throws an `InputError` if it is not JSON. */
export function readExample(schema: Source, { path, name }: ExampleFile): JsonText {
  const source = schema.openRelative?.(`${FOLDER}/${name}`);
  if (!source) throw new InputError(`${path} is not a file, or is a link that leads to none.`);
  return parseJson(source);
}
