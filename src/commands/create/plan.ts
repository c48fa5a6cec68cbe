import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Edits } from "../../base/edits.js";
import type { PlannedFile } from "../../base/write-files.js";
import { writeTemplateChecks } from "../../emit/documents/checks/fresh.js";
import { regenerate } from "../../emit/regenerate.js";
import {
  type Addon,
  FORMAT_VERSION,
  fromGenerated,
  type GeneratedManifest,
  MANIFEST_FILE,
} from "../../project/manifest.js";
import type { Project } from "../../project/project.js";
import { readToolTarball, toolTarballPath } from "../../project/vendored-tool.js";
import type { AddRequest } from "../add/addition.js";
import { type Answers, identifierOf } from "./answers.js";
import type { StartPlan } from "./from/index.js";
import { type RenderOptions, renderTemplate } from "./render.js";
import { templateNamed } from "./templates.js";

const MAY_STATE_REQUIREMENT = /must|shall|should|required|recommended/i;

export interface PlanOptions extends Omit<RenderOptions, "toolSpec"> {
  /** Without one, the project gets a copy of this tool in vendor/. */
  toolSpec?: string;
  /** What `add` is to do, before anything is written. */
  additions?: AddRequest[];
  /** Beside the template's own. */
  addons?: Addon[];
  /** The author's schema or spec, in place of the template's. */
  start?: StartPlan;
}

/** Every file of a new project, in memory. */
export async function planProject(answers: Answers, options: PlanOptions): Promise<PlannedFile[]> {
  const { additions = [], addons = [], packageManager } = options;
  let { project, edits } = draftProject(answers, options);
  for (const addon of new Set([templateNamed(answers.template).addon ?? [], addons].flat())) {
    const { applyAddon } = await import("../add/add-on.js");
    ({ project } = applyAddon(project, edits, addon, packageManager));
  }
  if (additions.length > 0) {
    const { planAdditions } = await import("../add/add.js");
    planAdditions(project, additions, edits);
  }
  if (options.start) options.start.apply(project, edits);
  else regenerate(project, edits);
  const freeText = `${answers.description} ${answers.workingGroup}`;
  if (options.start || additions.length > 0 || MAY_STATE_REQUIREMENT.test(freeText)) {
    (await import("../../emit/documents/checks/update.js")).startChecks(project, edits);
  } else {
    writeTemplateChecks(project.manifest, edits);
  }
  if (!options.toolSpec) edits.write(toolTarballPath(), readToolTarball());
  return edits.changes().flatMap(({ path, content }) => (content ? { path, content } : []));
}

/** The template's files, with nothing generated yet. */
function draftProject(answers: Answers, options: PlanOptions): { project: Project; edits: Edits } {
  const manifest: GeneratedManifest = {
    $schema: "./node_modules/create-mcp-extension/dist/manifest.schema.json",
    formatVersion: FORMAT_VERSION,
    identifier: identifierOf(answers),
    addons: [],
    answers: { ...answers },
  };
  // The folder is never made, so the edits are all that the project has.
  const root = join(tmpdir(), randomUUID());
  const edits = new Edits(root);
  edits.write(MANIFEST_FILE, `${JSON.stringify(manifest, null, 2)}\n`);
  const toolSpec = options.toolSpec || `file:${toolTarballPath()}`;
  for (const [path, text] of renderTemplate(answers, {
    ...options,
    toolSpec,
    facts: options.start?.facts,
  })) {
    edits.write(path, text);
  }
  return { project: { root, manifest: fromGenerated(manifest) }, edits };
}
