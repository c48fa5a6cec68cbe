import { isJsonObject, type JsonObject, type JsonValue } from "../base/json.js";
import type { MessageDefinition } from "../extension/schema.js";
import type { Revision } from "../mcp/revisions/revision.js";
import { asObject, Examples } from "../schema/example.js";
import type { SchemaNode } from "../schema/load/node.js";
import { fieldsOf, withConjuncts } from "../schema/structure.js";
import { createValidator } from "../schema/validate.js";
import { canonical } from "../schema/values.js";
import { type ExampleValues, noExampleValues } from "./example-values.js";

/** A name that no schema has. */
export const UNKNOWN_FIELD = "xUnknownToThisRevision";
/** Revisions count up from "1". */
export const UNKNOWN_REVISION = "999999";

const QUOTED = /^(?:true|false|-?[\d.]+)$/;
const MAX_FIELDS = 20;
const MAX_INVALID_EXAMPLES = 20;
const MAX_INVALID_DEPTH = 2;
const MAX_INVALID_LENGTH = 10_000;

/** Judges values by schemas, and makes values that break them. */
export class SchemaValues {
  readonly examples = new Examples();
  readonly #validate = createValidator();

  constructor(private readonly given: ExampleValues = noExampleValues()) {}

  /** The values of the valid example files that fit all of `nodes`. */
  validExamples(nodes: readonly SchemaNode[]): JsonValue[] {
    return withConjuncts(nodes)
      .flatMap((node) => this.given.valid.get(node) ?? [])
      .filter((value) => this.examples.fits(nodes, value));
  }

  /** That of an example file, or else an invented one of this size. */
  validValue(nodes: readonly SchemaNode[], size: "full" | "minimal"): JsonValue | undefined {
    const [given] = this.validExamples(nodes);
    return given === undefined ? this.examples[size](nodes) : given;
  }

  /** The values of the invalid example files, to send in the place of `valid`. */
  invalidExamples(nodes: readonly SchemaNode[], valid: JsonValue | undefined): JsonValue[] {
    const values = withConjuncts(nodes)
      .flatMap((node) => this.given.invalid.get(node) ?? [])
      .map((value) => withCoreMembersOf(valid, value))
      .filter((value) => !this.examples.fits(nodes, value));
    const distinct = new Map(values.map((value) => [canonical(value), value]));
    return [...distinct.values()].slice(0, MAX_INVALID_EXAMPLES);
  }

  /**
   * What is wrong with a value, such as "`/remaining` must be an integer". It has no problem if
   * one of `otherForms` has none.
   */
  problemOf(nodes: readonly SchemaNode[], value: JsonValue, ...otherForms: JsonValue[]) {
    if ([value, ...otherForms].some((form) => this.examples.fits(nodes, form))) return undefined;
    const [violation] = nodes.flatMap((node) => this.#validate(node, value));
    const path = violation?.instancePath;
    return `${path ? `\`${path}\`` : "it"} ${violation?.reason.text ?? "does not match the schema"}`;
  }

  /** A schema may describe a message with its `jsonrpc` and `id`, or without. */
  messageProblemOf({ node }: Pick<MessageDefinition, "node">, message: JsonObject) {
    const { jsonrpc: _version, id: _id, ...bare } = message;
    return this.problemOf([node], message, bare);
  }

  /** `required` with an example of each optional setting, if the schema allows them together. */
  withOptionalSettings(nodes: readonly SchemaNode[], required: JsonObject): JsonObject {
    if (nodes.length === 0) return required;
    // An invented `revision` would switch the extension off.
    const { revision: _revision, ...optional } = asObject(this.examples.full(nodes));
    const all = { ...optional, ...required };
    return this.examples.fits(nodes, all) ? all : required;
  }

  /** Copies of `valid` with one fault each. Each field has its turn before any has a second. */
  invalidVariants(nodes: readonly SchemaNode[], valid: JsonObject): JsonObject[] {
    return this.#mutate(nodes, valid, MAX_INVALID_DEPTH).filter(
      (variant) => !this.examples.fits(nodes, variant),
    );
  }

  /** Invalid values as a whole: one of another type, and one that only a bound rules out. */
  invalidValues(nodes: readonly SchemaNode[], valid: JsonValue | undefined): JsonValue[] {
    const near = isJsonObject(valid)
      ? []
      : [...pastBounds(nodes), ...(typeof valid === "string" ? [UNKNOWN_FIELD] : [])];
    const isInvalid = (value?: JsonValue) =>
      value !== undefined && !this.examples.fits(nodes, value);
    return [this.examples.invalid(nodes), near.find(isInvalid)].filter(
      (value) => value !== undefined,
    );
  }

  #mutate(nodes: readonly SchemaNode[], valid: JsonObject, depth: number): JsonObject[] {
    const fields = [...fieldsOf(withConjuncts(nodes))].filter(([name]) => name !== "_meta");
    const byField = fields.slice(0, MAX_FIELDS).map(([name, own]): JsonObject[] => {
      const { [name]: present, ...without } = valid;
      const sample = present ?? this.examples.minimal(own);
      const nested = depth > 1 && isJsonObject(sample) ? this.#mutate(own, sample, depth - 1) : [];
      const wrong = [this.examples.invalid(own), ...pastBounds(own), ...nested, ...nearly(sample)];
      const distinct = new Map<string, JsonValue>(
        wrong.flatMap((value) =>
          value === undefined || this.examples.fits(own, value) ? [] : [[canonical(value), value]],
        ),
      );
      const variants = [...distinct.values()].map((value) => ({ ...valid, [name]: value }));
      return present === undefined ? variants : variants.toSpliced(1, 0, without);
    });
    const rounds = Math.max(0, ...byField.map(({ length }) => length));
    return Array.from({ length: rounds }, (_, round) =>
      byField.flatMap((variants) => variants.slice(round, round + 1)),
    ).flat();
  }
}

/** The sender writes these members itself, so a fault in them would never reach the wire. */
function withCoreMembersOf(valid: JsonValue | undefined, value: JsonValue): JsonValue {
  if (!isJsonObject(value)) return value;
  const isCore = ([name]: [string, JsonValue]) => name === "_meta" || name === "resultType";
  return Object.fromEntries([
    ...Object.entries(value).filter((member) => !isCore(member)),
    ...Object.entries(asObject(valid)).filter(isCore),
  ]);
}

/** A TypeScript schema imports MCP's base type, and so does not have its members. */
export function extendsCacheableResult(
  nodes: readonly SchemaNode[],
  { caching }: Revision,
): boolean {
  const bases = withConjuncts(nodes).flatMap(({ own }) => own.opaque ?? []);
  return bases.some(({ key }) => key === caching?.base);
}

/** The first few, and one with a value in quotes. */
export function chooseInvalid<Value extends JsonValue>(
  variants: Value[],
  valid: JsonValue | undefined,
  count: number,
): Value[] {
  const quoted = variants.find((variant) => hasQuotedValue(variant, valid));
  return variants.filter((variant, index) => index < count || variant === quoted);
}

/** Whether it differs from `valid` in a number or boolean in quotes, which lax readers convert. */
export function hasQuotedValue(variant: JsonValue, valid: JsonValue | undefined): boolean {
  if (typeof variant === "string") return variant !== valid && QUOTED.test(variant);
  return Object.entries(asObject(variant)).some(([name, member]) =>
    hasQuotedValue(member, asObject(valid)[name]),
  );
}

function pastBounds(nodes: readonly SchemaNode[]): Array<JsonValue | undefined> {
  const past = (bound: number | undefined, step: number) =>
    bound === undefined || !Number.isSafeInteger(Math.round(bound + step))
      ? undefined
      : bound + step;
  return withConjuncts(nodes).flatMap(({ own }) => [
    past(own.minimum, -1),
    past(own.maximum, 1),
    own.exclusiveMinimum,
    own.exclusiveMaximum,
    own.minLength ? "" : undefined,
    (own.maxLength ?? MAX_INVALID_LENGTH) < MAX_INVALID_LENGTH
      ? "x".repeat((own.maxLength ?? 0) + 1)
      : undefined,
    own.minItems ? [] : undefined,
  ]);
}

/** What a reader that converts values, or checks only their type, would let through. */
function nearly(sample: JsonValue | undefined): JsonValue[] {
  if (typeof sample === "number") return [sample + 0.5, String(sample), true, null];
  if (typeof sample === "boolean") return [String(sample), null];
  return Array.isArray(sample) ? [[null], null] : [7, null];
}
