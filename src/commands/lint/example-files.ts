import { readSource } from "../../base/disk.js";
import { ifReadable } from "../../base/errors.js";
import { exampleDefinitionsOf, examplesPathOf } from "../../extension/example-files.js";
import type { ExtensionSchema } from "../../extension/schema.js";
import type { RuleSettings } from "../../lint/check.js";
import { checkExampleFiles } from "../../lint/check-example-files.js";
import { editionsOnDisk } from "../../project/editions.js";
import { examplesOnDisk } from "../../project/example-files.js";
import { layoutOf } from "../../project/layout.js";
import { findWorkspace, type Project, projectsOf } from "../../project/project.js";
import type { FindingData } from "../../report/finding.js";

/** Checks the files beside the schema's main file, which is at `path`. */
export function lintExampleFiles(
  { root }: Project,
  path: string,
  schema: ExtensionSchema,
  rules: RuleSettings,
): FindingData[] {
  const folder = examplesOnDisk(root, path);
  if (folder.files.length + folder.others.length === 0) return [];
  let shared: Set<string> | undefined;
  return checkExampleFiles(folder, {
    source: readSource(path, root),
    schema,
    rules,
    isDefinedElsewhere(name) {
      shared ??= definitionsBeside(root, folder.path);
      return shared.has(name);
    },
  });
}

/** Those of every extension whose examples are in this folder. */
function definitionsBeside(root: string, folder: string): Set<string> {
  const workspace = findWorkspace(root);
  const sharers = (workspace?.root === root ? projectsOf(workspace) : []).filter(({ manifest }) => {
    const [main] = layoutOf(manifest).schema;
    return main !== undefined && examplesPathOf(main) === folder;
  });
  return new Set(
    sharers
      .flatMap((project) => ifReadable(() => editionsOnDisk(project).draft.extension.schema))
      .flatMap((schema) => (schema ? [...exampleDefinitionsOf(schema).keys()] : [])),
  );
}
