import { ADDON_NAMES, type AddonName } from "../../addons/index.js";
import type { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { setMember } from "../../base/json-edit.js";
import { objectAt, PACKAGE_FILE, readPackage } from "../../emit/typescript/package-json.js";
import { runtimeFiles } from "../../emit/typescript/runtime/files.js";
import { hasHandlers } from "../../emit/typescript/runtime/refresh.js";
import { readStamp } from "../../emit/typescript/runtime/stamp.js";
import { MANIFEST_FILE } from "../../project/manifest.js";
import type { Migration } from "../migration.js";
import { updatePreview, updateStdioImport } from "./examples.js";
import { repairPackageManagerFiles } from "./package-manager-files.js";
import { addonsInUse, retireOldRuntime } from "./retire-runtime.js";

/** Version 0.1.0 wrote format 1, in which a project owns a copy of the runtime. */
export const fromFormat1: Migration = {
  from: 1,
  convert({ project, edits }) {
    // The files tell more than the template's name does: an add-on may have been deleted or copied in.
    const found = addonsInUse(edits);
    const addons =
      found ?? ADDON_NAMES.filter((addon) => addon === project.manifest.answers.template);
    edits.update(MANIFEST_FILE, (text) => setMember(text, ["addons"], addons));
    if (edits.readIfPresent(PACKAGE_FILE) !== undefined) repairPackageManagerFiles(edits);
    if (!hasHandlers(edits)) return [];

    refuseCollisions(edits, addons);
    addToPackage(edits);
    if (addons.includes("tasks")) updateStdioImport(edits);
    const notes = addons.includes("app") ? updatePreview(edits) : [];
    if (found) return notes;
    return [
      ...notes,
      "The runtime of 0.1.0 is not in src/runtime/. If you have moved it, import from src/generated/ instead, and delete it.",
    ];
  },
  finish({ project: { manifest }, edits }) {
    const hasRuntime = manifest.languages.includes("typescript") && hasHandlers(edits);
    return hasRuntime ? retireOldRuntime(edits, manifest.addons) : [];
  },
};

/** The rewritten imports would lead to the author's file, and not to the runtime. */
function refuseCollisions(edits: Edits, addons: readonly AddonName[]): void {
  const taken = [...runtimeFiles(addons).keys()].filter((path) => {
    const text = edits.readIfPresent(path);
    return text !== undefined && !readStamp(text);
  });
  if (taken.length === 0) return;
  throw new InputError(
    `The runtime needs the place of ${taken.join(", ")}. Move what you have there, and run \`upgrade\` again. Nothing was changed.`,
  );
}

/** Adds the export and the script that came with format 2, unless their names are taken. */
function addToPackage(edits: Edits): void {
  const json = readPackage(edits);
  const add = (section: string, key: string, value: string) => {
    if (key in objectAt(json, section)) return;
    edits.update(PACKAGE_FILE, (text) => setMember(text, [section, key], value));
  };
  const hasSubpaths = Object.keys(objectAt(json, "exports")).some((name) => name.startsWith("."));
  if (hasSubpaths) add("exports", "./http", "./dist/generated/http.js");
  add("scripts", "upgrade", "mcp-extension upgrade");
}
