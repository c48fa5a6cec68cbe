import { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { setMember } from "../../base/json-edit.js";
import { readOwnPackageJson } from "../../base/package-info.js";
import type { WriteOptions } from "../../base/transaction.js";
import { startAllChecks, startChecks, updateChecks } from "../../emit/documents/checks/update.js";
import { regenerate } from "../../emit/regenerate.js";
import { runtimeFiles } from "../../emit/typescript/runtime/files.js";
import { hasHandlers, runtimeProblems } from "../../emit/typescript/runtime/refresh.js";
import { readStamp } from "../../emit/typescript/runtime/stamp.js";
import { editWorkspace } from "../../project/edit-project.js";
import { type Addon, FORMAT_VERSION, isFormat1, MANIFEST_FILE } from "../../project/manifest.js";
import { PACKAGE_FILE } from "../../project/package-json.js";
import { type Project, projectsOf } from "../../project/project.js";
import { addVerifyScript } from "../add/verify-script.js";
import { clearReleasedAcceptances } from "../check/released-acceptances.js";
import { rewriteAccepted } from "./accepted.js";
import { planAdoptedUpgrade } from "./adopted.js";
import { updatePreview, updateStdioImport } from "./format-1/examples.js";
import { addonsInUse, retireOldRuntime } from "./format-1/retire-runtime.js";
import { addFormat2Members, updatePackage } from "./package-json.js";
import { repairPackageManagerFiles } from "./package-manager-files.js";
import { updateTool } from "./tool.js";

/** Brings a project of any released format to this version. Installing is left to the caller. */
export function upgrade(options: WriteOptions, { addsChecks = false } = {}) {
  return editWorkspace(options, (workspace) => {
    const withCode = projectsOf(workspace).find(({ manifest }) => manifest.languages.length > 0);
    if (withCode) return planUpgrade(withCode, addsChecks);
    const plan = planAdoptedUpgrade(workspace.root);
    if (addsChecks) plan.notes.push(...startAllChecks(projectsOf(workspace), plan.edits));
    return plan;
  });
}

async function planUpgrade({ root, manifest: stored }: Project, addsChecks: boolean) {
  const edits = new Edits(root);
  const fromFormat1 = isFormat1({ name: MANIFEST_FILE, text: edits.read(MANIFEST_FILE) });
  // The files tell more than the template's name does: an add-on may have been deleted or copied in.
  const found = fromFormat1 ? addonsInUse(edits) : undefined;
  const addons = found ?? stored.addons;
  const manifest = { ...stored, addons };
  if (fromFormat1) {
    edits.update(MANIFEST_FILE, (text) =>
      setMember(setMember(text, ["formatVersion"], FORMAT_VERSION), ["addons"], addons),
    );
  }

  const hasPackage = edits.readIfPresent(PACKAGE_FILE) !== undefined;
  const notes = hasPackage ? updateTool(edits) : [];
  if (hasPackage) repairPackageManagerFiles(edits);
  notes.push(...(await rewriteAccepted({ root, manifest: stored }, edits)));
  if (hasHandlers(edits)) {
    if (fromFormat1) {
      refuseCollisions(edits, addons);
      addFormat2Members(edits);
      if (addons.includes("app")) notes.push(...updatePreview(edits));
      if (addons.includes("tasks")) updateStdioImport(edits);
      if (!found) {
        notes.push(
          "The runtime of 0.1.0 is not in src/runtime/. If you have moved it, import from src/generated/ instead, and delete it.",
        );
      }
    }
    updatePackage(edits, addons);
    notes.push(...retireOldRuntime(edits, addons));
  }

  if (edits.writtenPaths().includes(MANIFEST_FILE)) {
    notes.push(...(await clearReleasedAcceptances({ root, manifest: stored }, edits)));
  }
  regenerate({ root, manifest }, edits);
  (addsChecks ? startChecks : updateChecks)({ root, manifest }, edits);
  if (addsChecks && hasHandlers(edits)) notes.push(...addVerifyScript(edits, addons));
  notes.push(...runtimeProblems(edits, manifest));
  return { edits, root, version: readOwnPackageJson().version, hasPackage, notes };
}

/** The rewritten imports would lead to the author's file, and not to the runtime. */
function refuseCollisions(edits: Edits, addons: readonly Addon[]): void {
  const taken = [...runtimeFiles(addons).keys()].filter((path) => {
    const text = edits.readIfPresent(path);
    return text !== undefined && !readStamp(text);
  });
  if (taken.length === 0) return;
  throw new InputError(
    `The runtime needs the place of ${taken.join(", ")}. Move what you have there, and run \`upgrade\` again. Nothing was changed.`,
  );
}
