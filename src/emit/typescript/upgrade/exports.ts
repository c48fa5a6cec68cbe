import type { Edits } from "../../../base/edits.js";
import { basePackage } from "../new-package.js";
import { hasSubpaths, objectAt, readPackage } from "../package-json.js";
import { setInPackage } from "./dependencies.js";

/** The root export re-exports this module, so no import of an adopter's breaks. */
const TYPES_MODULE = "./dist/generated/types.js";

const LATER_EXPORTS = ["./tools", "./schema/*", "./specification/*"];

/** Gives the package the exports that a new one has. What the author has put there stays. */
export function updateExports(edits: Edits): void {
  const json = readPackage(edits);
  if (!hasSubpaths(json)) return;
  const present = objectAt(json, "exports");
  const wanted = objectAt(basePackage(), "exports");
  const set = (name: string) => setInPackage(edits, ["exports", name], String(wanted[name]));
  if (present["."] === TYPES_MODULE) set(".");
  for (const name of LATER_EXPORTS) {
    if (!(name in present)) set(name);
  }
}
