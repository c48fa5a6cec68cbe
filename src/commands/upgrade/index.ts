import { Edits } from "../../base/edits.js";
import { readOwnPackageJson } from "../../base/package-info.js";
import type { WriteOptions } from "../../base/transaction.js";
import { startAllChecks, startChecks, updateChecks } from "../../emit/documents/checks/update.js";
import { regenerate } from "../../emit/regenerate.js";
import { hasHandlers, runtimeProblems } from "../../emit/typescript/runtime/refresh.js";
import { migrate } from "../../migrations/index.js";
import { editWorkspace } from "../../project/edit-project.js";
import { PACKAGE_FILE } from "../../project/package-json.js";
import { type Project, projectsOf, type Workspace } from "../../project/project.js";
import { addVerifyScript } from "../add/verify-script.js";
import { checkProject } from "../check/check.js";
import { lintFiles } from "../lint/project.js";
import { updateAdoptedTool } from "./adopted.js";
import { updatePackage } from "./package-json.js";
import { updateTool } from "./tool.js";

/** Brings a project of any released format to this version. Installing is left to the caller. */
export function upgrade(options: WriteOptions, { addsChecks = false } = {}) {
  return editWorkspace({ ...options, isUpgrade: true }, async (stored) => {
    const edits = new Edits(stored.root);
    const hasCode = projectWithCode(stored) !== undefined;
    const hasPackage = hasCode && edits.readIfPresent(PACKAGE_FILE) !== undefined;
    const notes = hasPackage ? updateTool(edits) : hasCode ? [] : updateAdoptedTool(edits);
    const { workspace, notes: ofMigrations } = await migrate(edits, {
      lint: lintFiles,
      acceptedWithTexts: async (project) => (await checkProject(project)).entries,
    });
    notes.push(...ofMigrations);
    const project = projectWithCode(workspace);
    if (project) notes.push(...refresh(project, edits, addsChecks));
    else if (addsChecks) notes.push(...startAllChecks(projectsOf(workspace), edits));
    return { edits, root: stored.root, version: readOwnPackageJson().version, hasPackage, notes };
  });
}

function projectWithCode(workspace: Workspace): Project | undefined {
  return projectsOf(workspace).find(({ manifest }) => manifest.languages.length > 0);
}

/** Gives the project what this version would generate. */
function refresh(project: Project, edits: Edits, addsChecks: boolean): string[] {
  const { addons } = project.manifest;
  const notes: string[] = [];
  if (hasHandlers(edits)) updatePackage(edits, addons);
  regenerate(project, edits);
  (addsChecks ? startChecks : updateChecks)(project, edits);
  if (addsChecks && hasHandlers(edits)) notes.push(...addVerifyScript(edits, addons));
  return [...notes, ...runtimeProblems(edits, project.manifest)];
}
