export { InputError } from "./errors.js";
export type { JsonObject, JsonValue } from "./json.js";
export type {
  Answer,
  DefinitionResult,
  Finding,
  Report,
  Severity,
  Witness,
} from "./report/finding.js";
export { type DiffSchemasOptions, diffSchemas } from "./schema/diff.js";
export { type LintOptions, lintSpec } from "./spec/lint.js";
export { diffSpecs, type SpecDiffOptions } from "./spec/requirements/diff.js";
