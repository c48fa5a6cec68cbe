import schema from "../../schema/draft/schema.json" with { type: "json" };

export type Definition = keyof typeof schema.$defs | "ToolResultMeta";

/** An extension that puts nothing on tool results leaves this definition out. */
export const hasToolResultMeta = "ToolResultMeta" in schema.$defs;

/** Says why `value` does not fit the definition, or gives undefined if it does. */
export type FindProblem = (definition: Definition, value: unknown) => string | undefined;

interface Validator {
  "~standard": { validate(value: unknown): unknown };
}

interface Outcome {
  issues?: { message: string }[];
}

/** Takes `fromJsonSchema` from either SDK package, so that neither side loads the other's. */
export function validateWith(fromJsonSchema: (schema: object) => Validator): FindProblem {
  const validators = new Map<Definition, Validator>();
  return (definition, value) => {
    const validator =
      validators.get(definition) ??
      fromJsonSchema({ $defs: schema.$defs, $ref: `#/$defs/${definition}` });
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
