import { statSync } from "node:fs";
import { resolve } from "node:path";
import {
  type ExampleFile,
  type ExampleFolder,
  exampleDefinitionsOf,
  findExamples,
} from "../extension/example-files.js";
import type { ExtensionSchema } from "../extension/schema.js";
import { layoutOf } from "./layout.js";
import type { Project } from "./project.js";
import { listOnDisk } from "./spec-paths.js";

/** The example files beside a schema, whose path is from `root`. */
export function examplesOnDisk(root: string, schemaPath: string): ExampleFolder {
  return findExamples(schemaPath, (folder) =>
    statSync(resolve(root, folder), { throwIfNoEntry: false })?.isDirectory()
      ? listOnDisk(root)(folder)
      : [],
  );
}

export function draftExamples({ root, manifest }: Project): ExampleFile[] {
  const [schema] = layoutOf(manifest).schema;
  return schema === undefined ? [] : examplesOnDisk(root, schema).files;
}

/** Without those of other extensions, and the files of example programs, which may share the folder. */
export function ownExamples(project: Project, schema: ExtensionSchema | undefined): ExampleFile[] {
  const definitions = schema && exampleDefinitionsOf(schema);
  return draftExamples(project).filter(({ definition }) => definitions?.has(definition));
}
