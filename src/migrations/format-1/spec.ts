import type { ExtensionSchema } from "../../extension/schema.js";

const NO_ERRORS = "The extension defines no error codes of its own. ";

/**
 * The spec without a sentence of 0.1.0's template that the schema has made false. `upgrade` leaves
 * the sentence, which is true until the first error, so a project of any format may have it.
 */
export function withoutOutdatedClaims(spec: string, schema: ExtensionSchema): string {
  return schema.errors.length > 0 ? spec.replace(NO_ERRORS, "") : spec;
}
