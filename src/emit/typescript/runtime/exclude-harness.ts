import type { Edits } from "../../../base/edits.js";
import { appendItems, readEditable } from "../../../base/json-edit.js";
import { HARNESS_FOLDER } from "./files.js";

/** Keeps the harness out of the build, before it is first written. Afterwards that is the author's. */
export function excludeHarness(edits: Edits): void {
  if (edits.readIfPresent(`${HARNESS_FOLDER}/client.ts`) !== undefined) return;
  for (const path of ["tsconfig.json", "tsconfig.build.json"]) {
    const text = edits.readIfPresent(path);
    if (text === undefined || text.includes(HARNESS_FOLDER)) continue;
    const isInherited = text.includes('"./tsconfig.json"') && !text.includes('"exclude"');
    if (isInherited) continue;
    const { exclude, include } = readEditable(text);
    // A list takes the place of TypeScript's own, which matters where `include` is the whole folder.
    const implied = exclude === undefined && include === undefined ? ["node_modules", "dist"] : [];
    edits.write(path, appendItems(text, ["exclude"], [...implied, HARNESS_FOLDER]));
  }
}
