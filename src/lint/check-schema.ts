import { InputError } from "../base/errors.js";
import { LocatedError } from "../base/json-text.js";
import type { Source } from "../base/source.js";
import { joinSchemas } from "../extension/join-schemas.js";
import {
  type ExtensionSchema,
  isFatal,
  readSchema,
  requireValid,
  rootAsSettings,
  wireDefinitionsOf,
} from "../extension/schema.js";
import type { FindingData } from "../report/finding.js";
import type { SchemaPlace } from "../schema/load/node.js";
import { groupByCause } from "./causes.js";
import { type RuleSettings, toFindings } from "./check.js";
import { schemaLintRules } from "./rules/index.js";
import { schemaInvalid, schemaInvalidMessages } from "./rules/schema-invalid.js";
import { prepareSchema } from "./schema-under-check.js";

export interface CheckedSchema {
  findings: FindingData[];
  /** Absent if the schema is too broken to be compared with a spec. */
  usable?: ExtensionSchema;
}

export function checkSchema(source: Source, settings?: RuleSettings): CheckedSchema {
  let schema: ExtensionSchema;
  try {
    schema = readSchema(source);
  } catch (error) {
    if (!(error instanceof LocatedError)) throw error;
    const problem = {
      message: schemaInvalidMessages.unreadable(error.subject, { reason: error.reason }),
    };
    const place = { file: error.file, ...error.position };
    return { findings: toFindings(schemaInvalid, problem, place, settings) };
  }
  const prepared = prepareSchema(schema);
  const findings = schemaLintRules
    .flatMap((rule) =>
      groupByCause(rule.check(prepared)).flatMap(([first, ...others]) => {
        const also = others.map(({ place }) => locatePlace(place));
        const place = { ...locatePlace(first.place), pointer: first.place.pointer };
        return toFindings(rule, first, also.length > 0 ? { ...place, also } : place, settings);
      }),
    )
    .sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return schema.graph.faults.some(isFatal) ? { findings } : { findings, usable: schema };
}

/** Checks each file of one schema. `usable` is all of them as one, or absent if any is too broken. */
export function checkSchemaFiles(
  sources: readonly Source[],
  settings?: RuleSettings,
): CheckedSchema {
  const checked = sources.map((source) => checkSchema(source, settings));
  const reported = new Set<string>();
  // A fault also shows from each file that refers to its own.
  const findings = checked.flatMap((each) => {
    const fresh = each.findings.filter((finding) => !reported.has(keyOf(finding)));
    for (const finding of fresh) reported.add(keyOf(finding));
    return fresh;
  });
  const usable = checked.flatMap((each) => each.usable ?? []);
  return { findings, usable: usable.length === checked.length ? joinSchemas(usable) : undefined };
}

function keyOf({ rule, file, line, column, message }: FindingData): string {
  return JSON.stringify([rule, file, line, column, message.kind]);
}

function locatePlace({ file, pointer }: SchemaPlace) {
  return { file: file.source.name, ...file.json.locate(pointer) };
}

/** For a schema that documents are only compared with: its faults stop the run, and are not findings. */
export function requireSchema(source: Source): ExtensionSchema {
  const schema = requireValid(readSchema(source));
  if (wireDefinitionsOf(schema).length > 0) return schema;
  // With nothing else to compare, an object at the root can only be the settings.
  const settings = rootAsSettings(schema.graph);
  if (settings.length > 0) return { ...schema, settings };
  throw new InputError(
    `${source.name} has nothing to compare a spec with. Define ClientSettings, ServerSettings, or messages with a constant \`method\`, under $defs, or the settings object at the root.`,
  );
}
