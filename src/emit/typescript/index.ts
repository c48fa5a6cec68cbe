import type { Language } from "../language.js";
import { addAddon } from "./addon.js";
import { findIdentifier, regenerateCode } from "./generated-code.js";
import { nameProblem } from "./names.js";
import { createPackage } from "./new-package.js";
import { fileUrlFrom, readPackage } from "./package-json.js";
import { raiseVersion, recordVersion } from "./package-version.js";
import { editedRuntimePaths, hasHandlers, runtimeProblems } from "./runtime/refresh.js";

/** Handlers on the official TypeScript SDK, as an npm package in the project's root. */
export const typescript: Language = {
  create: createPackage,
  regenerate: regenerateCode,
  problems: ({ manifest }, edits) => runtimeProblems(edits, manifest),
  editedPaths: ({ manifest }, edits) => editedRuntimePaths(edits, manifest),
  findIdentifier,
  fileUrl: (edits) => fileUrlFrom(readPackage(edits)),
  raiseVersion,
  recordVersion,
  updateTool: async (edits) => (await import("./upgrade/tool.js")).updateTool(edits),
  async updateDependencies({ manifest }, edits) {
    if (!hasHandlers(edits)) return;
    (await import("./upgrade/dependencies.js")).updatePackage(edits, manifest.addons);
    (await import("./upgrade/exports.js")).updateExports(edits);
  },
  renamePackage: async (edits, name) =>
    (await import("./rename-package.js")).renamePackage(edits, name),
  nameProblem,
  loadEditor: async () => (await import("./code/editor.js")).editor,
  addAddon,
};
