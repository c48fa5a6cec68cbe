import { type SchemaNode, typesOf } from "../load/node.js";
import { decompose } from "../pattern/decompose.js";
import type { JsonKind } from "../values.js";
import type { Compiler } from "./compiler.js";
import { ANY, NONE, type Term, type Terms } from "./term.js";
import { unevaluatedItems, unevaluatedProperties } from "./unevaluated.js";

/** Gives the term of one keyword. It is called only for nodes that have the keyword. */
type Build = (node: SchemaNode, compiler: Compiler, terms: Terms) => Term;

const on =
  (kind: JsonKind, build: Build): Build =>
  (node, compiler, terms) =>
    terms.when(kind, build(node, compiler, terms));

function sizes(kind: JsonKind, what: "Length" | "Items" | "Properties") {
  return {
    [`min${what}`]: on(kind, ({ own }, _, t) => t.size(own[`min${what}`] ?? 0)),
    [`max${what}`]: on(kind, ({ own }, _, t) => t.not(t.size((own[`max${what}`] ?? 0) + 1))),
  };
}

/** A node's term is the conjunction of these. `then`, `else` and `m??Contains` go with their leader. */
export const KEYWORD_TERMS: Record<string, Build | undefined> = {
  never: () => NONE,
  type: ({ own }, c) => c.typeTerm(typesOf(own, c.reading) ?? []),
  enum: ({ own }, _, t) => t.values(own.enum ?? []),
  const: ({ own }, _, t) => t.values([own.const ?? null]),
  opaque: ({ own: { opaque = [] } }, _, t) =>
    t.and(
      opaque.map(({ key, reason, within }) => {
        if (!within) return t.opaque(key, reason);
        const near = t.and([t.above(within[0], false), t.not(t.above(within[1], true))]);
        return t.when("number", t.implies(near, t.opaque(key, reason)));
      }),
    ),

  minimum: on("number", ({ own }, _, t) => t.above(own.minimum ?? 0, false)),
  exclusiveMinimum: on("number", ({ own }, _, t) => t.above(own.exclusiveMinimum ?? 0, true)),
  maximum: on("number", ({ own }, _, t) => t.not(t.above(own.maximum ?? 0, true))),
  exclusiveMaximum: on("number", ({ own }, _, t) =>
    t.not(t.above(own.exclusiveMaximum ?? 0, false)),
  ),
  multipleOf: on("number", ({ own }, _, t) => t.multiple(own.multipleOf ?? 1)),

  ...sizes("string", "Length"),
  pattern: on("string", ({ own }, _, t) => {
    const { matches, avoids, minLength, maxLength } = decompose(own.pattern ?? "");
    return t.and([
      ...matches.map((pattern) => t.pattern(pattern)),
      ...avoids.map((pattern) => t.not(t.pattern(pattern))),
      t.size(minLength),
      Number.isFinite(maxLength) ? t.not(t.size(maxLength + 1)) : ANY,
    ]);
  }),

  ...sizes("array", "Items"),
  uniqueItems: on("array", ({ own }, _, t) => (own.uniqueItems ? t.unique() : ANY)),
  prefixItems: on("array", ({ sub: { prefixItems = [] } }, c, t) =>
    t.and(prefixItems.map((child, index) => t.item(index, c.termOf(child)))),
  ),
  items: on("array", ({ sub }, c, t) =>
    t.everyItem(sub.prefixItems?.length ?? 0, c.termOf(sub.items)),
  ),
  contains: on("array", ({ own: { minContains = 1, maxContains }, sub }, c, t) => {
    const match = c.termOf(sub.contains);
    const most = maxContains === undefined ? ANY : t.not(t.atLeast(maxContains + 1, match));
    return t.and([t.atLeast(minContains, match), most]);
  }),
  unevaluatedItems: on("array", unevaluatedItems),

  ...sizes("object", "Properties"),
  required: on("object", ({ own }, _, t) => t.required(own.required ?? [])),
  properties: on("object", ({ sub }, c, t) =>
    t.properties(Array.from(sub.properties ?? [], (entry) => [entry[0], c.termOf(entry[1])])),
  ),
  patternProperties: on("object", ({ sub }, c, t) =>
    t.and(
      Array.from(sub.patternProperties ?? [], ([pattern, child]) =>
        t.keys(t.when("string", t.pattern(pattern)), c.termOf(child)),
      ),
    ),
  ),
  additionalProperties: on("object", (node, c, t) => {
    const rest = c.termOf(node.sub.additionalProperties);
    return rest === ANY ? ANY : t.keys(t.not(c.listedKeysOf(node)), rest);
  }),
  propertyNames: on("object", ({ sub }, c, t) => t.keys(t.not(c.termOf(sub.propertyNames)), NONE)),
  dependentRequired: on("object", ({ own: { dependentRequired = {} } }, _, t) =>
    t.and(
      Object.entries(dependentRequired).map(([name, names]) =>
        t.implies(t.required([name]), t.required(names)),
      ),
    ),
  ),
  dependentSchemas: on("object", ({ sub }, c, t) =>
    t.and(
      Array.from(sub.dependentSchemas ?? [], ([name, child]) =>
        t.implies(t.required([name]), c.termOf(child)),
      ),
    ),
  ),
  unevaluatedProperties: on("object", unevaluatedProperties),

  $ref: ({ sub }, c) => c.refTo(sub.$ref),
  $dynamicRef: ({ sub }, c) => c.refTo(sub.$dynamicRef),
  allOf: ({ sub }, c, t) => t.and(c.termsOf(sub.allOf)),
  anyOf: ({ sub }, c, t) => t.or(c.termsOf(sub.anyOf)),
  oneOf: ({ sub }, c, t) => t.one(c.termsOf(sub.oneOf)),
  not: ({ sub }, c, t) => t.not(c.termOf(sub.not)),
  if: ({ sub }, c, t) => {
    const condition = c.termOf(sub.if);
    return t.and([t.implies(condition, c.termOf(sub.then)), t.or([condition, c.termOf(sub.else)])]);
  },
};
