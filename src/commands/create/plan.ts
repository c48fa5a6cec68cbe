import type { PlannedFile } from "../../base/write-files.js";
import { runtimeFiles } from "../../emit/runtime/files.js";
import { deriveSep } from "../../emit/sep/derive.js";
import { deriveSpec, tablesOf } from "../../emit/spec/derive.js";
import { generateTypes } from "../../emit/types/types.js";
import { readSchema } from "../../extension/schema.js";
import { ADDONS, FORMAT_VERSION, MANIFEST_FILE, type Manifest } from "../../project/manifest.js";
import { schemaPath, specPath, TYPES_PATH } from "../../project/project.js";
import { readToolTarball, toolTarballPath } from "../../project/vendored-tool.js";
import { type Answers, identifierOf } from "./answers.js";
import { type RenderOptions, renderTemplate } from "./render.js";

export interface PlanOptions extends Omit<RenderOptions, "toolSpec"> {
  /** Without one, the project gets a copy of this tool in vendor/. */
  toolSpec?: string;
}

/** Every file of a new project, in memory. */
export function planProject(answers: Answers, options: PlanOptions): PlannedFile[] {
  const toolSpec = options.toolSpec || `file:${toolTarballPath()}`;
  const files = renderTemplate(answers, { ...options, toolSpec });
  const textOf = (path: string) => files.get(path) ?? "";

  const manifest: Manifest = {
    $schema: "./node_modules/create-mcp-extension/dist/manifest.schema.json",
    formatVersion: FORMAT_VERSION,
    identifier: identifierOf(answers),
    addons: ADDONS.filter((addon) => addon === answers.template),
    answers: { ...answers },
  };
  files.set(MANIFEST_FILE, `${JSON.stringify(manifest, null, 2)}\n`);
  for (const [path, text] of runtimeFiles(manifest.addons)) files.set(path, text);
  const schema = readSchema({ name: schemaPath(), text: textOf(schemaPath()) });
  files.set(TYPES_PATH, generateTypes(schema, manifest.identifier));

  const spec = deriveSpec(textOf(specPath(manifest)), tablesOf(schema));
  const sepPath = `seps/0000-${answers.name}.md`;
  files.set(specPath(manifest), spec).set(sepPath, deriveSep(textOf(sepPath), spec));

  const planned: PlannedFile[] = [...files].map(([path, content]) => ({ path, content }));
  if (!options.toolSpec) planned.push({ path: toolTarballPath(), content: readToolTarball() });
  return planned.sort((a, b) => (a.path < b.path ? -1 : 1));
}
