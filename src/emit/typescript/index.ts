import type { Language } from "../language.js";
import { addAddon } from "./addon.js";
import { nameProblem } from "./names.js";
import { createPackage } from "./new-package.js";

/** Handlers on the official TypeScript SDK, as an npm package in the project's root. */
export const typescript: Language = {
  create: createPackage,
  nameProblem,
  loadEditor: async () => (await import("./code/editor.js")).editor,
  addAddon,
};
