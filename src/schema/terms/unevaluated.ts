import { conjunctsOf, inPlaceChildrenOf, type SchemaNode } from "../load/node.js";
import type { Compiler } from "./compiler.js";
import { ANY, NONE, type Term, type Terms } from "./term.js";

/** What a subschema evaluates, provided that `condition` holds. */
interface Cover {
  condition: Term;
  matches: Term;
}

const MAX_CONDITIONS = 8;

export function unevaluatedProperties(node: SchemaNode, compiler: Compiler, t: Terms): Term {
  const rest = compiler.termOf(node.sub.unevaluatedProperties);
  if (rest === ANY) return ANY;
  const named = new Map<string, Term[]>();
  const covers: Cover[] = [];
  for (const [part, condition] of conditionsBelow(node, compiler, t)) {
    const { properties, patternProperties, additionalProperties, unevaluatedProperties } = part.sub;
    for (const name of properties?.keys() ?? []) {
      if (!named.get(name)?.push(condition)) named.set(name, [condition]);
    }
    for (const pattern of patternProperties?.keys() ?? []) {
      covers.push({ condition, matches: t.when("string", t.pattern(pattern)) });
    }
    if (additionalProperties || (unevaluatedProperties && part !== node)) {
      covers.push({ condition, matches: ANY });
    }
  }
  return splitOver(covers, node, t, (covered) => {
    const restOf = (key: Term) => t.keys(t.and([key, t.not(covered)]), rest);
    const byName = [...named].map(([name, conditions]) =>
      t.or([
        ...conditions,
        covered === NONE ? t.properties([[name, rest]]) : restOf(t.values([name])),
      ]),
    );
    return t.and([...byName, restOf(t.not(t.values([...named.keys()])))]);
  });
}

export function unevaluatedItems(node: SchemaNode, compiler: Compiler, t: Terms): Term {
  const rest = compiler.termOf(node.sub.unevaluatedItems);
  if (rest === ANY) return ANY;
  const prefixes = [{ condition: ANY, length: 0 }];
  const covers: Cover[] = [];
  for (const [part, condition] of conditionsBelow(node, compiler, t)) {
    const { prefixItems, items, contains, unevaluatedItems } = part.sub;
    if (prefixItems) prefixes.push({ condition, length: prefixItems.length });
    if (contains) covers.push({ condition, matches: compiler.refTo(contains) });
    if (items || (unevaluatedItems && part !== node)) covers.push({ condition, matches: ANY });
  }
  return splitOver(covers, node, t, (covered) =>
    t.or(
      prefixes.map(({ condition, length }) =>
        t.and([condition, t.everyItem(length, t.or([covered, rest]))]),
      ),
    ),
  );
}

/** Covering more only ever helps, so it is enough that some set of true conditions covers enough. */
function splitOver(
  covers: Cover[],
  node: SchemaNode,
  t: Terms,
  build: (covered: Term) => Term,
): Term {
  const partial = covers.filter(({ matches }) => matches !== ANY);
  const whole = covers.filter(({ matches }) => matches === ANY).map(({ condition }) => condition);
  const conditions = [...new Set(partial.map(({ condition }) => condition))].filter(
    (term) => term !== ANY,
  );
  if (conditions.length > MAX_CONDITIONS) {
    return t.opaque(
      `unevaluated ${node.id}`,
      `what is evaluated at \`#${node.pointer}\` depends on more than ${MAX_CONDITIONS} conditions`,
    );
  }
  const cases = Array.from({ length: 2 ** conditions.length }, (_, bits) => {
    const met = [ANY, ...conditions.filter((_, index) => bits & (1 << index))];
    const covered = partial
      .filter(({ condition }) => met.includes(condition))
      .map(({ matches }) => matches);
    return t.and([...met, build(t.or(covered))]);
  });
  return t.or([...whole, ...cases]);
}

/** The node and its in-place subschemas, each with the condition under which its annotations count. */
function conditionsBelow(root: SchemaNode, compiler: Compiler, t: Terms): Map<SchemaNode, Term> {
  const postOrder = new Set<SchemaNode>();
  const visit = (node: SchemaNode) => {
    if (postOrder.has(node)) return;
    inPlaceChildrenOf(node).forEach(visit);
    postOrder.add(node);
  };
  visit(root);

  const conditions = new Map<SchemaNode, Term>([[root, ANY]]);
  for (const node of [...postOrder].reverse()) {
    const outer = conditions.get(node);
    if (!outer) continue;
    const add = (child: SchemaNode | undefined, condition: Term) =>
      child &&
      conditions.set(child, t.or([conditions.get(child) ?? NONE, t.and([outer, condition])]));
    const { sub } = node;
    for (const child of conjunctsOf(node)) add(child, ANY);
    for (const child of [...(sub.anyOf ?? []), ...(sub.oneOf ?? [])]) {
      add(child, compiler.refTo(child));
    }
    for (const [name, child] of sub.dependentSchemas ?? []) {
      add(child, t.of("object", t.required([name])));
    }
    if (!sub.if) continue;
    const test = compiler.refTo(sub.if);
    add(sub.if, test);
    add(sub.then, test);
    add(sub.else, t.not(test));
  }
  return conditions;
}
