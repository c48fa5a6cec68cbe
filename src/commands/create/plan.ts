import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { KnownAddon } from "../../addons/index.js";
import { Edits } from "../../base/edits.js";
import type { PlannedFile } from "../../base/write-files.js";
import { writeChecksFile } from "../../emit/documents/checks/print.js";
import { regenerate } from "../../emit/regenerate.js";
import { hasKeyword } from "../../extension/prose/keywords.js";
import { specPath } from "../../project/layout.js";
import {
  DEFAULT_LANGUAGES,
  FORMAT_VERSION,
  fromGenerated,
  type GeneratedManifest,
  hasPackage,
  type LanguageName,
  MANIFEST_FILE,
} from "../../project/manifest.js";
import type { Project } from "../../project/project.js";
import { editorSchemaPath } from "../../project/vendored-tool.js";
import type { AnyRequest } from "../add/addition.js";
import { type Answers, identifierOf } from "./answers.js";
import type { StartPlan } from "./from/index.js";
import { type RenderOptions, writeTemplate } from "./render.js";
import { templateNamed } from "./templates.js";

export interface ProjectOptions extends RenderOptions {
  /** What `add` is to do, before anything is written. */
  additions?: AnyRequest[];
  languages?: readonly LanguageName[];
  /** Beside the template's own. */
  addons?: KnownAddon[];
  /** The author's schema or spec, in place of the template's. */
  start?: StartPlan;
}

/** Every file of a new project, in memory. */
export async function planProject(
  answers: Answers,
  options: ProjectOptions,
): Promise<PlannedFile[]> {
  const { edits } = await draftProject(answers, options);
  return edits
    .changes()
    .flatMap(({ path, content }) => (content === undefined ? [] : { path, content }));
}

/** A new project that exists only in its `edits`. */
export async function draftProject(
  answers: Answers,
  options: ProjectOptions,
): Promise<{ project: Project; edits: Edits }> {
  const { additions = [], addons = [], packageManager, revisions, start } = options;
  let { project, edits } = emptyProject(answers, options);
  const written = writeTemplate(project, edits, answers, options, start?.facts);
  for (const addon of new Set([templateNamed(answers.template).addon ?? [], addons].flat())) {
    const { applyAddon } = await import("../add/addon/apply.js");
    const applied = applyAddon(project, edits, addon, packageManager);
    project = applied.project;
    written.push(...applied.written);
  }
  if (!start) regenerate(project, edits, { writtenClaims: revisions });
  // The author's own words have no records, and have to be read.
  const statesOwn = [answers.description, answers.workingGroup].some(
    (own) => own && hasKeyword(own),
  );
  if (!statesOwn)
    writeChecksFile(project.manifest, edits, specPath(project.manifest), written, revisions);

  for (const request of additions) {
    await (await import("../add/plan.js")).planRequest(project, request, edits);
  }
  await start?.apply(project, edits);
  if (start || statesOwn) {
    (await import("../../emit/documents/checks/update.js")).startChecks(project, edits);
  }
  return { project, edits };
}

function emptyProject(
  answers: Answers,
  { languages = DEFAULT_LANGUAGES, repository }: ProjectOptions,
): { project: Project; edits: Edits } {
  const isPackage = hasPackage({ languages });
  const manifest: GeneratedManifest = {
    ...(isPackage && { $schema: `./${editorSchemaPath("manifest")}` }),
    formatVersion: FORMAT_VERSION,
    identifier: identifierOf(answers),
    published: false,
    ...(languages.join() !== DEFAULT_LANGUAGES.join() && { languages: [...languages] }),
    ...(!isPackage && { repository }),
    addons: [],
    answers: { ...answers },
  };
  // The folder is never made, so the edits are all that the project has.
  const root = join(tmpdir(), randomUUID());
  const edits = new Edits(root);
  edits.write(MANIFEST_FILE, `${JSON.stringify(manifest, null, 2)}\n`);
  return { project: { root, manifest: fromGenerated(manifest) }, edits };
}
