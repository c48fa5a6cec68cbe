import { isJsonObject, type JsonObject } from "../../base/json.js";
import {
  emptyShape,
  isPrimitive,
  literal,
  literalsOf,
  OPAQUE,
  opaque,
  partsOf,
  schemaOfShape,
  type TypeShape,
} from "./build.js";
import type { Operators } from "./operators.js";

/** One of TypeScript's own generic types. Undefined means "cannot be known". */
export function applyUtilityType(
  operators: Operators,
  name: string,
  [subject, other]: JsonObject[],
): JsonObject | undefined {
  if (!subject) return undefined;
  if (name === "Array" || name === "ReadonlyArray") return { type: "array", items: subject };
  if (name === "Readonly") return subject;
  if (name === "NonNullable") {
    const isKnown = operators
      .membersOf(subject)
      .every((one) => isPrimitive(one) || operators.isComposite(one));
    return isKnown ? { ...operators.without(subject, "null", "undefined") } : undefined;
  }
  if (name === "Partial" || name === "Required") return setOptional(operators, subject, name);
  if (!other) return undefined;
  if (name === "Exclude" || name === "Extract") return filter(operators, subject, other, name);
  if (name === "Record") {
    const field = { schema: other, isRequired: true };
    return operators.absorbs(subject)
      ? undefined
      : schemaOfShape(operators.record(subject, () => field));
  }
  const keys = name === "Pick" || name === "Omit" ? operators.valuesOf(other) : undefined;
  return keys && select(operators, subject, new Set(keys.map(String)), name);
}

/** `Partial` and `Required` apply to each member of a union, and to the items of an array. */
function setOptional(
  operators: Operators,
  subject: JsonObject,
  name: "Partial" | "Required",
): JsonObject {
  const isRequired = name === "Required";
  const strip = (schema: JsonObject) => operators.without(schema, "undefined");
  const loosen = (schema: JsonObject) => operators.read({ schema, isRequired: false });
  const variants = operators.variantsOf(subject).map((variant): JsonObject => {
    if (isPrimitive(variant)) return variant;
    const whole = () => opaque(`${name}<${operators.spell(variant)}>`);
    // A name from elsewhere is taken for an object. What could not be read may be anything.
    if (!operators.isComposite(variant) && !/^[\w$.]+$/.test(String(variant[OPAQUE] ?? "")))
      return whole();
    if (variant.type === "array") {
      const { minItems = 0, ...list } = variant;
      const items = partsOf(variant, "prefixItems");
      if (isJsonObject(list.items)) list.items = (isRequired ? strip : loosen)(list.items);
      if (items.length === 0) return { ...variant, ...list };
      if (!isRequired) return list;
      const prefixItems = items.map((item, at) => (at < Number(minItems) ? item : strip(item)));
      return { ...list, prefixItems, minItems: items.length };
    }
    const shape = operators.shapeOf(variant);
    for (const [key, field] of shape.fields) {
      const schema = isRequired && !field.isRequired ? strip(field.schema) : field.schema;
      shape.fields.set(key, { schema, isRequired });
    }
    if (!isRequired)
      for (const [key, value] of shape.indexes) shape.indexes.set(key, loosen(value));
    // Each member of a union among the bases would have to be joined with the other fields first.
    if (shape.bases.some((base) => !base[OPAQUE] && !isApart(operators, base, shape))) {
      return whole();
    }
    shape.bases = shape.bases.map((base) =>
      base[OPAQUE]
        ? opaque(`${name}<${operators.spell(base)}>`)
        : operators.nested(() => setOptional(operators, base, name)),
    );
    return schemaOfShape(shape);
  });
  return operators.union(variants);
}

/** Whether `base` is a union of objects that have no key in common with the rest of `shape`. */
function isApart(
  operators: Operators,
  base: JsonObject,
  { fields, indexes, bases }: TypeShape,
): boolean {
  const variants = operators.variantsOf(base);
  if (variants.length < 2 || indexes.size > 0 || bases.length > 1) return false;
  return variants.every((variant) => {
    const shape = operators.shapeOf(variant);
    const isClosed = shape.indexes.size === 0 && shape.bases.every((one) => one[OPAQUE]);
    return isClosed && ![...shape.fields.keys()].some((key) => fields.has(key));
  });
}

/** `Pick` keeps no index signature. `Omit` keeps nothing else, since `string` takes in every key. */
function select(
  operators: Operators,
  subject: JsonObject,
  keys: Set<string>,
  name: string,
): JsonObject | undefined {
  const { fields, indexes, bases } = operators.commonShapeOf(subject) ?? {};
  if (!fields || !indexes || !bases || [...indexes.keys()].some(Boolean)) return undefined;
  const others = indexes.get("");
  const shape = emptyShape();
  if (others && name === "Omit") shape.indexes = indexes;
  else {
    for (const [key, field] of fields) {
      if (keys.has(key) === (name === "Pick")) shape.fields.set(key, field);
    }
    for (const key of keys) {
      if (others && !fields.has(key)) shape.fields.set(key, { schema: others, isRequired: true });
    }
  }
  const quoted = [...keys].sort().map((key) => JSON.stringify(key));
  shape.bases = bases.map((base) =>
    opaque(`${name}<${operators.spell(base)}, ${quoted.join(" | ")}>`),
  );
  return schemaOfShape(shape);
}

/** `Exclude` and `Extract`, where they test for literals or whole primitive types. */
function filter(
  operators: Operators,
  subject: JsonObject,
  test: JsonObject,
  name: string,
): JsonObject | undefined {
  const split = (schema: JsonObject): JsonObject[] =>
    operators.membersOf(schema).flatMap((one): JsonObject[] => {
      const values = literalsOf(one) ?? (one.type === "boolean" ? [true, false] : undefined);
      return values?.map(literal) ?? [one];
    });
  const [members, tests] = [split(subject), split(test)];
  if (!tests.every((one) => isPrimitive(one) && !one.pattern)) return undefined;
  if (!members.every((one) => isPrimitive(one) || operators.isComposite(one))) return undefined;
  if (name === "Extract" && operators.absorbs(subject)) return undefined;
  const values = new Set(tests.flatMap((one) => one.const ?? []));
  const types = new Set(tests.flatMap((one) => ("const" in one ? [] : one.type)));
  const matches = (one: JsonObject) =>
    types.has(one.type === "integer" ? "number" : one.type) || values.has(one.const ?? null);
  return operators.union(members.filter((one) => matches(one) === (name === "Extract")));
}
