import fc from "fast-check";

// Few names, numbers and strings, so that random keywords and values bear on each other.
const NAMES = ["a", "b", "c", "x-a"];
const STRINGS = ["", "a", "b", "c", "ab", "ba", "abc", "x-a", "1", "a b", "😀"];
const NUMBERS = [-1, 0, 0.5, 1, 1.5, 2, 3, 4, 6];
const PATTERNS = [
  "^a",
  "a$",
  "^[ab]+$",
  "^x-",
  "b",
  "^.$",
  "^(?!ab)",
  "\\bb",
  "^[a-c]{2,3}$",
  "(?<!a)b",
];
const TYPES = ["string", "number", "integer", "boolean", "null", "object", "array"];

const name = fc.constantFrom(...NAMES);
const names = fc.uniqueArray(name, { minLength: 1, maxLength: 2 });
const number = fc.constantFrom(...NUMBERS);
const small = fc.nat(3);
const recordOf = (key, value, more = {}) =>
  fc.dictionary(key, value, { maxKeys: 3, noNullPrototype: true, ...more });
const scalar = fc.constantFrom(...STRINGS, ...NUMBERS, true, false, null);

function valueUpTo(depth) {
  if (depth === 0) return scalar;
  const part = valueUpTo(depth - 1);
  return fc.oneof(
    scalar,
    fc.array(part, { maxLength: 4 }),
    recordOf(fc.constantFrom(...NAMES, "z"), part),
  );
}

export const anyValue = valueUpTo(2);

const keyword = (shape) => fc.record(shape, { noNullPrototype: true });
const merged = (parts) => Object.assign({}, ...parts);

const general = [
  keyword({ type: fc.constantFrom(...TYPES) }),
  keyword({ type: fc.uniqueArray(fc.constantFrom(...TYPES), { minLength: 1, maxLength: 3 }) }),
  keyword({ const: valueUpTo(1) }),
  keyword({
    enum: fc.uniqueArray(valueUpTo(1), { minLength: 1, maxLength: 3, selector: JSON.stringify }),
  }),
];
const ofScalars = [
  ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"].map((bound) =>
    keyword({ [bound]: number }),
  ),
  keyword({ multipleOf: fc.constantFrom(0.5, 1, 1.5, 2, 3) }),
  keyword({ minLength: small }),
  keyword({ maxLength: small }),
  keyword({ pattern: fc.constantFrom(...PATTERNS) }),
];

/** `$ref` stands only below a property or item, where recursion is legal. */
function schemaUpTo(depth) {
  const leaf = fc
    .array(fc.oneof(...general, ...general.slice(0, 2), ...ofScalars), { maxLength: 2 })
    .map(merged);
  if (depth === 0) return fc.oneof({ arbitrary: leaf, weight: 8 }, fc.boolean());
  const same = schemaUpTo(depth - 1);
  const reference = keyword({ $ref: fc.constantFrom("#", "#/$defs/shared") });
  const part = fc.oneof({ arbitrary: same, weight: 6 }, reference);
  const rest = fc.oneof(part, fc.constant(false));
  const several = fc.array(same, { minLength: 1, maxLength: 3 });
  const ofObjects = [
    ...Array(4).fill(keyword({ properties: recordOf(name, part, { minKeys: 1 }) })),
    ...Array(2).fill(keyword({ required: names })),
    keyword({ patternProperties: recordOf(fc.constantFrom(...PATTERNS), part, { maxKeys: 2 }) }),
    keyword({ additionalProperties: rest }),
    keyword({ unevaluatedProperties: rest }),
    keyword({ propertyNames: leaf }),
    keyword({ minProperties: small }),
    keyword({ maxProperties: small }),
    keyword({ dependentRequired: recordOf(name, names, { maxKeys: 1 }) }),
    keyword({ dependentSchemas: recordOf(name, same, { maxKeys: 1 }) }),
  ];
  const ofArrays = [
    keyword({ items: rest }),
    keyword({ prefixItems: fc.array(part, { minLength: 1, maxLength: 2 }) }),
    keyword({ unevaluatedItems: rest }),
    keyword({ contains: part }),
    keyword({ contains: part, minContains: small }),
    keyword({ contains: part, maxContains: small }),
    keyword({ minItems: small }),
    keyword({ maxItems: small }),
    keyword({ uniqueItems: fc.constant(true) }),
  ];
  const logic = [
    ...["allOf", "anyOf", "oneOf"].map((combinator) => keyword({ [combinator]: several })),
    keyword({ not: same }),
    fc.record(Object.fromEntries(["if", "then", "else"].map((key) => [key, same])), {
      requiredKeys: ["if"],
      noNullPrototype: true,
    }),
  ];
  const from = (type, keywords) =>
    fc
      .tuple(
        fc.constantFrom({}, { type }),
        fc.array(fc.oneof(...keywords, ...logic), { minLength: 1, maxLength: 4 }),
      )
      .map(([typed, parts]) => merged([typed, ...parts]));
  return fc.oneof(
    leaf,
    { arbitrary: from("object", ofObjects), weight: 2 },
    from("array", ofArrays),
    from("string", ofScalars),
  );
}

const asObject = (schema) => (typeof schema === "boolean" ? { allOf: [schema] } : schema);

/** The root always asserts something, so that it is the root that is compared. */
export const anySchema = fc
  .tuple(schemaUpTo(2), schemaUpTo(1))
  .map(([root, shared]) => ({
    type: TYPES.filter((type) => type !== "null"),
    ...asObject(root),
    $defs: { shared },
  }))
  .map((schema) => JSON.parse(JSON.stringify(schema)));

const SINGLE = [
  "not",
  "if",
  "then",
  "else",
  "items",
  "contains",
  "additionalProperties",
  "unevaluatedProperties",
  "unevaluatedItems",
];
const MANY = [
  "allOf",
  "anyOf",
  "oneOf",
  "prefixItems",
  "properties",
  "patternProperties",
  "dependentSchemas",
  "$defs",
];

/** Every subschema that is an object. */
function subschemasOf(schema) {
  if (typeof schema !== "object") return [];
  const below = [
    ...SINGLE.flatMap((key) => subschemasOf(schema[key])),
    ...MANY.flatMap((key) =>
      Object.values(schema[key] ?? {}).flatMap((child) => subschemasOf(child)),
    ),
  ];
  return [schema, ...below];
}

function pick(list, choice) {
  return list[choice % list.length];
}

/** Drops a keyword from one subschema, or writes some over it. */
export const anyEdit = fc
  .tuple(fc.nat(), fc.nat(), fc.option(schemaUpTo(1), { freq: 3 }))
  .map(([where, which, extra]) => (original) => {
    const copy = structuredClone(original);
    const schema = pick(subschemasOf(copy), where);
    if (extra) Object.assign(schema, structuredClone(asObject(extra)));
    else
      delete schema[
        pick(
          Object.keys(schema).filter((key) => key !== "$defs"),
          which,
        )
      ];
    copy.type ??= TYPES.filter((type) => type !== "null");
    return copy;
  });

function replace(schema, replacement) {
  for (const key of Object.keys(schema)) delete schema[key];
  Object.assign(schema, replacement);
}

function conjoin(schema, key, make) {
  if (!(key in schema)) return;
  const conjunct = make(schema[key]);
  delete schema[key];
  schema.allOf = [...(schema.allOf ?? []), conjunct];
}

const REWRITES = [
  (schema) => replace(schema, { allOf: [{ ...schema }] }),
  (schema) => replace(schema, { anyOf: [{ ...schema }, false] }),
  (schema) => replace(schema, { oneOf: [{ ...schema }] }),
  (schema) =>
    replace(schema, {
      ...Object.fromEntries(Object.entries(schema).reverse()),
      description: "Reworded.",
    }),
  (schema, root) => {
    const extracted = `extracted${Object.keys(root.$defs).length}`;
    root.$defs[extracted] = { ...schema };
    replace(schema, { $ref: `#/$defs/${extracted}` });
  },
  (schema) => ["anyOf", "oneOf", "allOf", "enum", "required"].map((key) => schema[key]?.reverse()),
  (schema) =>
    conjoin(schema, "type", (type) => ({ anyOf: [type].flat().map((each) => ({ type: each })) })),
  (schema) =>
    conjoin(schema, "enum", (values) => ({ anyOf: values.map((value) => ({ const: value })) })),
  (schema) =>
    conjoin(schema, "required", (required) => ({
      allOf: required.map((each) => ({ required: [each] })),
    })),
  (schema) =>
    conjoin(schema, "minimum", (bound) => ({ not: { type: "number", exclusiveMaximum: bound } })),
  (schema) =>
    conjoin(schema, "dependentRequired", (map) => ({
      dependentSchemas: Object.fromEntries(
        Object.entries(map).map(([key, required]) => [key, { required }]),
      ),
    })),
  // These two change what counts as evaluated.
  (schema, root) => tracksEvaluation(root) || replace(schema, { not: { not: { ...schema } } }),
  (schema, root) =>
    tracksEvaluation(root) ||
    conjoin(schema, "anyOf", (branches) => ({
      not: { allOf: branches.map((branch) => ({ not: branch })) },
    })),
];

function tracksEvaluation(root) {
  return JSON.stringify(root).includes('"unevaluated');
}

/** Respells some subschemas without changing what they allow. */
export const anyRewrite = fc
  .array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 3 })
  .map((steps) => (original) => {
    const { $defs, ...body } = structuredClone(original);
    const root = { allOf: [body], $defs };
    for (const [where, which] of steps) {
      pick(REWRITES, which)(pick(subschemasOf(root).slice(1), where), root);
    }
    return root;
  });
