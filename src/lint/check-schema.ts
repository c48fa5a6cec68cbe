import { InputError } from "../base/errors.js";
import { isJsonObject } from "../base/json.js";
import { LocatedError } from "../base/json-text.js";
import type { Source } from "../base/source.js";
import { type ExtensionSchema, readExtensionSchema } from "../extension/schema.js";
import type { Finding } from "../report/finding.js";
import { loadSchema } from "../schema/load/load.js";
import { reachableFrom } from "../schema/load/node.js";
import { type LocatedFault, type OpenSchema, openSchema } from "../schema/validate.js";
import { type RuleSettings, toFindings } from "./check.js";
import { schemaLintRules } from "./rules/index.js";
import { schemaInvalid } from "./rules/schema-invalid.js";

/** Everything that needs the validator. Plain `lint` never loads this file. */

export interface CheckedSchema {
  findings: Finding[];
  /** Absent if the schema is too broken to be compared with a spec. */
  usable?: { open: OpenSchema; extension: ExtensionSchema };
}

export function checkSchema(source: Source, settings?: RuleSettings): CheckedSchema {
  let schema: OpenSchema;
  try {
    schema = openSchema(source);
  } catch (error) {
    if (!(error instanceof LocatedError)) throw error;
    const problem = { message: error.reason, hint: "Correct it." };
    return {
      findings: toFindings(
        schemaInvalid,
        problem,
        { file: error.file, ...error.position },
        settings,
      ),
    };
  }

  const { root, definitions } = loadSchema(source);
  const subschemas = [...reachableFrom([root, ...definitions.values()])].flatMap(
    ({ file, pointer, raw }) =>
      file === root.file && isJsonObject(raw) ? { pointer, value: raw } : [],
  );
  const findings = schemaLintRules
    .flatMap((rule) =>
      [...rule.check({ schema, subschemas })].flatMap((problem) => {
        const { pointer, elsewhere = { file: source.name, ...schema.locate(pointer) } } = problem;
        return toFindings(rule, problem, { ...elsewhere, pointer }, settings);
      }),
    )
    .sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  if (schema.faults.some(isFatal)) return { findings };
  return { findings, usable: { open: schema, extension: readExtensionSchema(schema) } };
}

/** For a schema that is only the yardstick: its faults stop the run, and are not findings. */
export function requireSchema(source: Source): ExtensionSchema {
  const schema = openSchema(source);
  const fault = schema.faults.find(isFatal);
  if (fault) throw new LocatedError(fault.file, fault, fault.message);
  const extension = readExtensionSchema(schema);
  if (extension.methods.size + extension.settings.length === 0 && !extension.toolResultMeta) {
    throw new InputError(
      `${source.name} has nothing to compare a spec with. Define ClientSettings, ServerSettings, or messages with a constant \`method\`, under $defs.`,
    );
  }
  return extension;
}

function isFatal({ kind }: LocatedFault): boolean {
  return kind === "invalid" || kind === "unresolved";
}
