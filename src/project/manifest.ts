import * as v from "valibot";
import { InputError, messageOf } from "../base/errors.js";
import type { Source } from "../base/source.js";
import { nameProblem } from "../mcp/identifier.js";
import { KINDS } from "../mcp/kinds.js";

export const MANIFEST_FILE = "mcp-extension.json";
export const FORMAT_VERSION = 1;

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

export function parseManifest(source: Source): Manifest {
  let json: unknown;
  try {
    json = JSON.parse(source.text);
  } catch (error) {
    throw new InputError(`${source.name} is not valid JSON: ${messageOf(error)}`);
  }
  if (v.is(v.object({ formatVersion: v.pipe(v.number(), v.gtValue(FORMAT_VERSION)) }), json)) {
    throw new InputError(`${source.name} was written by a newer create-mcp-extension. Upgrade it.`);
  }
  const parsed = v.safeParse(manifestSchema, json);
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new InputError(`${source.name}: ${v.getDotPath(issue) ?? "top level"}: ${issue.message}`);
}
