import type { Edits } from "../../base/edits.js";
import { applyTextEdits } from "../../base/text-edits.js";
import { findWords, type NameChange } from "../renaming.js";
import { readPackage } from "./package-json.js";

/** These have the package's own name, and a clean install may compare it. */
const LOCK_FILES = ["package-lock.json", "yarn.lock", "bun.lock"];

/** Renames it in the lock files. Undefined if the author has named the package otherwise. */
export function renamePackage(edits: Edits, extensionName: string): NameChange | undefined {
  const from = String(readPackage(edits).name);
  const to = from.replace(/(?<=mcp-ext-).+$/, extensionName);
  if (to === from) return undefined;
  for (const path of LOCK_FILES) {
    if (edits.readIfPresent(path) === undefined) continue;
    edits.update(path, (text) => applyTextEdits(text, findWords(text, [{ from, to }])));
  }
  return { from, to };
}
