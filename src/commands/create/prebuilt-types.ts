import { readFileSync } from "node:fs";
import { join } from "node:path";
import { COMPILED_FOLDER } from "../../emit/templates/compiled.js";
import type { TemplateName } from "./templates.js";

/**
 * Loading ts-morph takes longer than all of `create`. So the build generates each template's
 * types under this identifier, and `create` puts the real one in its place.
 */
export const STAND_IN = { vendor: "invalid.stand-in", name: "identifier" };

export function prebuiltTypesPath(template: TemplateName): string {
  return join(COMPILED_FOLDER, `${template}.types.txt`);
}

export function readPrebuiltTypes(template: TemplateName, identifier: string): string {
  return readFileSync(prebuiltTypesPath(template), "utf8").replaceAll(
    `${STAND_IN.vendor}/${STAND_IN.name}`,
    identifier,
  );
}
