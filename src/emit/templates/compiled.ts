import { createRequire } from "node:module";
import { join } from "node:path";
import { packageRoot } from "../../base/package-info.js";

/** A file's text, or for a `.hbs` file what Handlebars has compiled from it. */
export type CompiledFile = string | TemplateSpecification;

/** One folder of templates/. Compiling takes longer than the rest of `create`, so the build does it. */
export interface CompiledFolder {
  /** By path in the folder, without `.hbs`. */
  files: Record<string, CompiledFile>;
  /** What the folder's `_slots/` puts into the base's `{{> slot}}`s, by slot name. */
  slots: Record<string, TemplateSpecification>;
}

export const COMPILED_FOLDER = join(packageRoot, "dist", "templates");

export function loadCompiled(folder: string): CompiledFolder {
  return createRequire(import.meta.url)(join(COMPILED_FOLDER, `${folder}.cjs`));
}
