import * as v from "valibot";
import { InputError, messageOf } from "../base/errors.js";
import type { Source } from "../base/source.js";
import { nameProblem } from "../mcp/identifier.js";
import { KINDS } from "../mcp/kinds.js";
import { ADDONS } from "./addons.js";

export const MANIFEST_FILE = "mcp-extension.json";
export const FORMAT_VERSION = 2;

export { ADDONS, type Addon } from "./addons.js";

const text = (description: string) => v.pipe(v.string(), v.description(description));

const answersSchema = v.looseObject({
  vendor: text("The reverse-domain prefix."),
  name: v.pipe(
    text("The name that the project's files carry. It stays when the identifier moves on."),
    v.check((name) => !nameProblem(name), "Not an extension name"),
  ),
  description: v.optional(v.string()),
  author: v.optional(v.string()),
  template: v.optional(v.string()),
  kind: v.optional(v.picklist(KINDS)),
  workingGroup: v.optional(v.string()),
  mandatory: v.optional(v.boolean()),
  license: v.optional(v.string()),
});

const acceptedSchema = v.looseObject({
  rule: v.string(),
  place: text("Where the change is."),
  change: text("A digest of the one change that this entry covers."),
  reason: text("Why the change is acceptable."),
});

export const manifestSchema = v.looseObject({
  $schema: v.optional(v.string()),
  formatVersion: v.literal(FORMAT_VERSION),
  identifier: text("The extension's identifier, such as com.example/rate-hints."),
  addons: v.optional(
    v.pipe(
      v.array(v.picklist(ADDONS)),
      v.description("The optional parts of the runtime that `generate` writes."),
    ),
  ),
  packageVersion: v.optional(text("The version in package.json at the last release.")),
  answers: v.pipe(answersSchema, v.description("What the project was created with.")),
  rules: v.optional(
    v.pipe(
      v.record(v.string(), v.picklist(["error", "warning", "info", "off"])),
      v.description("The severity of lint rules, by rule id."),
    ),
  ),
  accepted: v.optional(
    v.pipe(v.array(acceptedSchema), v.description("Findings recorded by `check --accept`.")),
  ),
});

export type Manifest = v.InferOutput<typeof manifestSchema>;
export type AcceptedFinding = v.InferOutput<typeof acceptedSchema>;

/** Reads a manifest of any released format, as one of the present format. */
export function parseManifest(source: Source): Manifest {
  const json = readJson(source);
  if (v.is(v.object({ formatVersion: v.pipe(v.number(), v.gtValue(FORMAT_VERSION)) }), json)) {
    throw new InputError(`${source.name} was written by a newer create-mcp-extension. Upgrade it.`);
  }
  const parsed = v.safeParse(manifestSchema, migrate(json));
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new InputError(`${source.name}: ${v.getDotPath(issue) ?? "top level"}: ${issue.message}`);
}

/** Whether the file itself is still of format 1, in which the project owns a copy of the runtime. */
export function isFormat1(source: Source): boolean {
  return v.is(format1Schema, readJson(source));
}

const format1Schema = v.looseObject({ formatVersion: v.literal(1) });

/** In format 1, a project had the one add-on that its template was named after. */
function migrate(json: unknown): unknown {
  if (!v.is(format1Schema, json)) return json;
  const template = v.is(answersSchema, json.answers) ? json.answers.template : undefined;
  return { ...json, formatVersion: 2, addons: ADDONS.filter((addon) => addon === template) };
}

function readJson(source: Source): unknown {
  try {
    return JSON.parse(source.text);
  } catch (error) {
    throw new InputError(`${source.name} is not valid JSON: ${messageOf(error)}`);
  }
}
