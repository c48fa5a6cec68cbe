/**
 * Validates against the definitions as `generate` bundles them: JSON Schema 2020-12 with local
 * references only. The SDK's validator would disagree with `lint` and `check` on `multipleOf`
 * and patterns outside Unicode mode, and needs `eval`, which a page's policy may forbid.
 */
import { findBrokenAssertion, isObject, keysOf, matches } from "./json-assertions.js";

export type Subschema = boolean | Keywords;

export interface Keywords {
  $ref?: string;
  allOf?: Subschema[];
  anyOf?: Subschema[];
  oneOf?: Subschema[];
  not?: Subschema;
  if?: Subschema;
  then?: Subschema;
  else?: Subschema;
  dependentSchemas?: Record<string, Subschema>;
  properties?: Record<string, Subschema>;
  patternProperties?: Record<string, Subschema>;
  additionalProperties?: Subschema;
  unevaluatedProperties?: Subschema;
  propertyNames?: Subschema;
  prefixItems?: Subschema[];
  items?: Subschema;
  unevaluatedItems?: Subschema;
  contains?: Subschema;
  minContains?: number;
  maxContains?: number;
}

export interface Failure {
  path: (string | number)[];
  reason: string;
}

/** For a valid value, the members or items that `unevaluated*` leaves alone. */
type Evaluated = Set<string | number>;
type Evaluation = Failure | Evaluated;

const isFailure = (outcome: Evaluation): outcome is Failure => !(outcome instanceof Set);
const fail = (reason: string): Failure => ({ path: [], reason });

export function resolveReference(definitions: Record<string, unknown>, $ref: string): Subschema {
  const name = $ref.slice("#/$defs/".length).replaceAll("~1", "/").replaceAll("~0", "~");
  return definitions[name] as Subschema;
}

/** The first thing that is wrong with the value. */
export function findFailure(
  definitions: Record<string, unknown>,
  schema: Subschema,
  value: unknown,
): Failure | undefined {
  try {
    const outcome = new Validation(definitions).run(schema, value);
    return isFailure(outcome) ? outcome : undefined;
  } catch (error) {
    if (error instanceof RangeError) return fail("nests too deeply");
    throw error;
  }
}

class Validation {
  /** Without it, a peer could make a recursive union take exponential time. */
  private readonly known = new Map<string, Map<unknown, Evaluation>>();

  constructor(private readonly definitions: Record<string, unknown>) {}

  run(schema: Subschema, value: unknown): Evaluation {
    if (typeof schema === "boolean") return schema ? new Set() : fail("is not allowed");
    const broken = findBrokenAssertion(schema, value);
    if (broken) return fail(broken);
    const evaluated: Evaluated = new Set();
    for (const outcome of this.outcomes(schema, value, evaluated)) {
      if (isFailure(outcome)) return outcome;
      for (const key of outcome) evaluated.add(key);
    }
    return evaluated;
  }

  private *outcomes(schema: Keywords, value: unknown, evaluated: Evaluated): Generator<Evaluation> {
    if (Array.isArray(value)) yield* this.ofItems(schema, value);
    if (isObject(value)) yield* this.ofMembers(schema, value);
    yield* this.inPlace(schema, value);

    const rest = Array.isArray(value) ? schema.unevaluatedItems : schema.unevaluatedProperties;
    if (rest === undefined) return;
    for (const key of Array.isArray(value) ? value.keys() : isObject(value) ? keysOf(value) : []) {
      if (!evaluated.has(key)) yield this.descend(rest, value as object, key);
    }
  }

  private *inPlace(schema: Keywords, value: unknown): Generator<Evaluation> {
    if (schema.$ref) yield this.follow(schema.$ref, value);
    for (const part of schema.allOf ?? []) yield this.run(part, value);
    for (const keyword of ["anyOf", "oneOf"] as const) {
      const met = schema[keyword]
        ?.map((form) => this.run(form, value))
        .filter((o) => !isFailure(o));
      if (met?.length === 0) yield fail(`matches no alternative of ${keyword}`);
      if (met && met.length > 1 && keyword === "oneOf") yield fail("matches several of oneOf");
      yield* met ?? [];
    }
    if (schema.not !== undefined && !isFailure(this.run(schema.not, value))) {
      yield fail("is ruled out by not");
    }
    if (schema.if !== undefined) {
      const condition = this.run(schema.if, value);
      if (!isFailure(condition)) yield condition;
      yield this.run((isFailure(condition) ? schema.else : schema.then) ?? true, value);
    }
    for (const [name, part] of Object.entries(schema.dependentSchemas ?? {})) {
      if (isObject(value) && keysOf(value).includes(name)) yield this.run(part, value);
    }
  }

  private *ofItems(schema: Keywords, items: unknown[]): Generator<Evaluation> {
    const { contains, minContains = 1, maxContains = Number.POSITIVE_INFINITY } = schema;
    for (const index of items.keys()) {
      const part = schema.prefixItems?.[index] ?? schema.items;
      if (part !== undefined) yield this.descend(part, items, index);
    }
    if (contains === undefined) return;
    const found = [...items.keys()].filter((index) => !isFailure(this.run(contains, items[index])));
    if (found.length < minContains) yield fail("has too few items that match contains");
    if (found.length > maxContains) yield fail("has too many items that match contains");
    yield new Set(found);
  }

  private *ofMembers(schema: Keywords, object: Record<string, unknown>): Generator<Evaluation> {
    const { properties = {}, patternProperties = {}, additionalProperties, propertyNames } = schema;
    for (const name of keysOf(object)) {
      const parts = Object.entries(patternProperties)
        .filter(([pattern]) => matches(pattern, name))
        .map(([, part]) => part);
      if (Object.hasOwn(properties, name)) parts.push(properties[name] as Subschema);
      if (parts.length === 0 && additionalProperties !== undefined)
        parts.push(additionalProperties);
      for (const part of parts) yield this.descend(part, object, name);
      if (propertyNames !== undefined && isFailure(this.run(propertyNames, name))) {
        yield { path: [name], reason: "is not an allowed name" };
      }
    }
  }

  private descend(schema: Subschema, holder: object, key: string | number): Evaluation {
    const outcome = this.run(schema, Reflect.get(holder, key));
    return isFailure(outcome) ? { ...outcome, path: [key, ...outcome.path] } : new Set([key]);
  }

  private follow($ref: string, value: unknown): Evaluation {
    const outcomes = this.known.get($ref) ?? new Map<unknown, Evaluation>();
    this.known.set($ref, outcomes);
    const outcome =
      outcomes.get(value) ?? this.run(resolveReference(this.definitions, $ref), value);
    outcomes.set(value, outcome);
    return outcome;
  }
}
