import type { Schema } from "./extension.js";

/** Says why `value` does not fit the definition, or gives undefined if it does. */
export type FindProblem<Definition extends string = string> = (
  definition: Definition,
  value: unknown,
) => string | undefined;

/** `fromJsonSchema` of either SDK package. It is passed in, so that neither side loads the other's. */
export type Compile = (schema: object) => Validator;

interface Validator {
  "~standard": { validate(value: unknown): unknown };
}

interface Outcome {
  issues?: { message: string }[];
}

/** Compiling is slow, and a server over HTTP validates in a new instance for each request. */
const compiled = new WeakMap<Compile, WeakMap<Schema, Map<string, Validator>>>();

export function validatorFor(schema: Schema, compile: Compile): FindProblem {
  const bySchema = compiled.get(compile) ?? new WeakMap<Schema, Map<string, Validator>>();
  const validators = bySchema.get(schema) ?? new Map<string, Validator>();
  compiled.set(compile, bySchema.set(schema, validators));
  return (definition, value) => {
    const validator =
      validators.get(definition) ?? compile({ $defs: schema.$defs, $ref: `#/$defs/${definition}` });
    validators.set(definition, validator);
    // Standard Schema allows a promise here; the SDK's JSON Schema validators never return one.
    const { issues } = validator["~standard"].validate(value) as Outcome;
    return issues && `Invalid ${definition}: ${issues.map(({ message }) => message).join("; ")}`;
  };
}

/** For what this side is about to send. The SDK would put a wrong value on the wire as it is. */
export function assertValid(problem: string | undefined): void {
  if (problem) throw new TypeError(problem);
}
