import { Edits } from "../../base/edits.js";
import { readOwnPackageJson } from "../../base/package-info.js";
import type { WriteOptions } from "../../base/transaction.js";
import { addSchemaRows } from "../../emit/documents/checks/schema-rows.js";
import { startAllChecks, startChecks, updateChecks } from "../../emit/documents/checks/update.js";
import { readState } from "../../emit/follow/state.js";
import { startRecord } from "../../emit/follow/unrecorded.js";
import { codeProblems, languagesOf, loadEditors } from "../../emit/languages.js";
import { regenerate } from "../../emit/regenerate.js";
import { migrate } from "../../migrations/index.js";
import { editWorkspace } from "../../project/edit-project.js";
import { type Project, projectsOf, type Workspace } from "../../project/project.js";
import { checkProject } from "../check/check.js";
import { lintFiles } from "../lint/project.js";
import { updateAdoptedTool } from "./adopted.js";

const HAS_PENDING =
  "The schema has features that the spec does not name. Run `generate`, which gives them their sections, and any handlers and tests. Until then `generate --check` fails.";

export interface UpgradeOptions {
  addsChecks?: boolean;
  /** Discard edits to marked regions. */
  force?: boolean;
}

/** Brings a project of any released format to this version. Installing is left to the caller. */
export function upgrade(options: WriteOptions, wanted: UpgradeOptions = {}) {
  return editWorkspace({ ...options, isUpgrade: true }, async (stored) => {
    const edits = new Edits(stored.root);
    const languages = projectsOf(stored).flatMap(languagesOf);
    const notes = languages.length > 0 ? [] : updateAdoptedTool(edits, !generatedProject(stored));
    let hasPackage = false;
    for (const language of languages) {
      const ofTool = await language.updateTool(edits);
      hasPackage ||= ofTool !== undefined;
      notes.push(...(ofTool ?? []));
    }
    const { workspace, notes: ofMigrations } = await migrate(edits, {
      lint: lintFiles,
      acceptedWithTexts: async (project) => (await checkProject(project)).entries,
    });
    notes.push(...ofMigrations);
    const project = generatedProject(workspace);
    if (project) notes.push(...(await refresh(project, edits, wanted)));
    else if (wanted.addsChecks) notes.push(...startAllChecks(projectsOf(workspace), edits));
    else for (const adopted of projectsOf(workspace)) addSchemaRows(adopted, edits);
    return { edits, root: stored.root, version: readOwnPackageJson().version, hasPackage, notes };
  });
}

function generatedProject(workspace: Workspace): Project | undefined {
  return projectsOf(workspace).find(({ manifest }) => manifest.hasRegions);
}

/** Gives the project what this version would generate. */
async function refresh(
  project: Project,
  edits: Edits,
  { addsChecks, force }: UpgradeOptions,
): Promise<string[]> {
  const notes: string[] = [];
  for (const language of languagesOf(project)) await language.updateDependencies(project, edits);
  startRecord(project, edits);
  if (readState(project, edits)?.pending) notes.push(HAS_PENDING);
  regenerate(project, edits, { force, command: "upgrade" });
  (addsChecks ? startChecks : updateChecks)(project, edits);
  for (const editor of addsChecks ? await loadEditors(project) : []) {
    notes.push(...editor.addVerifyScript(project, edits));
  }
  return [...notes, ...codeProblems(project, edits)];
}
