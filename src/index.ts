export { InputError } from "./base/errors.js";
export type { JsonObject, JsonValue } from "./base/json.js";
export { diffSpecs, type SpecDiffOptions } from "./compare/requirements/diff.js";
export { type DiffSchemasOptions, diffSchemas } from "./compare/schemas.js";
export { type LintOptions, lintSpec } from "./lint/lint-spec.js";
export type {
  Answer,
  Compared,
  DefinitionResult,
  Finding,
  Place,
  Report,
  Severity,
  Witness,
} from "./report/finding.js";
