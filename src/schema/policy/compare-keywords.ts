import type { JsonObject, JsonValue } from "../../base/json.js";
import { spellKeyword } from "../load/inexact.js";
import type { SchemaNode } from "../load/node.js";
import { ANY, type Term } from "../terms/term.js";
import { canonical, type JsonKind, listOf, shorten } from "../values.js";
import { normalFormOf, normalFormOfKeyword } from "./normal-form.js";
import {
  type Both,
  both,
  opposite,
  type SchemaChange,
  SIDES,
  type Site,
  type Variant,
} from "./site.js";
import type { Walk } from "./walk.js";
import { summaries } from "./wording.js";

/** Keywords that say one thing in different ways, and so change together. */
const FAMILIES = [
  "type",
  "enum const",
  "minimum exclusiveMinimum",
  "maximum exclusiveMaximum",
  "multipleOf",
  "minLength",
  "maxLength",
  "pattern",
  "minItems",
  "maxItems",
  "uniqueItems",
  "contains",
  "unevaluatedItems",
  "minProperties",
  "maxProperties",
  "propertyNames",
  "dependentRequired",
  "not",
  "anyOf oneOf",
  "opaque",
].map((family) => family.split(" "));
const FAMILY_OF = new Map(FAMILIES.flatMap((family) => family.map((keyword) => [keyword, family])));

/** One keyword of one node. */
interface Clause {
  node: SchemaNode;
  keyword: string;
  term: Term;
  normalForm(): JsonValue;
}

/** A subschema that applies where `condition` holds. */
interface Conditional extends Clause {
  condition: Term;
  consequence: SchemaNode;
}

type Difference = Pick<SchemaChange, "summary" | "content" | "mark">;

/** Compares the keywords that the walk does not descend into, but for those in `skipped`. */
export function compareKeywords(
  walk: Walk,
  site: Site,
  variants: Both<Variant>,
  kind: JsonKind,
  skipped: string[] = [],
): void {
  const { compiler } = walk;
  const families = new Map<string[], Both<Clause[]>>();
  for (const side of SIDES) {
    for (const node of variants[side].parts) {
      for (const keyword of [...Object.keys(node.own), ...Object.keys(node.sub)]) {
        const family = FAMILY_OF.get(keyword);
        if (
          !family ||
          skipped.includes(keyword) ||
          variants[side].decided.has(`${node.id} ${keyword}`)
        ) {
          continue;
        }
        const clauses = families.get(family) ?? both((): Clause[] => []);
        const term = compiler.keywordTerm(node, keyword);
        const counts =
          keyword === "contains" ? [node.own.minContains ?? 1, node.own.maxContains ?? null] : [];
        clauses[side].push({
          node,
          keyword,
          term,
          normalForm: () => [normalFormOfKeyword(node, keyword), ...counts],
        });
        families.set(family, clauses);
      }
    }
  }
  for (const clauses of families.values()) compareClauses(walk, site, variants, kind, clauses);
  compareClauses(walk, site, variants, kind, pairConditionals(walk, site, variants, kind));
}

function compareClauses(
  walk: Walk,
  site: Site,
  variants: Both<Variant>,
  kind: JsonKind,
  all: Both<Clause[]>,
): void {
  const { compiler, terms: t } = walk;
  const meaning = ({ term }: Clause) => compiler.narrow(term, kind);
  const meanings = both((side) => new Set([ANY, ...all[side].map(meaning)]));
  const own = both((side) =>
    all[side].filter((clause) => !meanings[opposite(side)].has(meaning(clause))),
  );
  const sample = own.new[0] ?? own.old[0];
  if (!sample) return;
  // A keyword that now rules nothing out is still the best place and wording for what went.
  const shown = both((side) =>
    own[side].length > 0 ? own[side] : all[side].filter((clause) => meaning(clause) === ANY),
  );
  walk.changes.push({
    site,
    variants,
    node: shown.new[0]?.node ?? variants.new.parts[0] ?? site.anchor,
    keyword: (shown.new[0] ?? sample).keyword,
    ...describe(shown, sample.keyword),
    probes: SIDES.map((side) => {
      const others = t.and(own[opposite(side)].map(({ term }) => term));
      return { validUnder: side, goal: t.and([t.kind(kind), t.not(others)]) };
    }),
  });
}

/** Descends where both sides have the same condition, and gives the conditionals left over. */
function pairConditionals(
  walk: Walk,
  site: Site,
  variants: Both<Variant>,
  kind: JsonKind,
): Both<Conditional[]> {
  const { compiler, terms: t } = walk;
  const groups = new Map<Term, Both<Conditional[]>>();
  for (const side of SIDES) {
    for (const conditional of variants[side].parts.flatMap((node) => conditionalsOf(walk, node))) {
      const key = compiler.narrow(conditional.condition, kind);
      const group = groups.get(key) ?? both((): Conditional[] => []);
      group[side].push(conditional);
      groups.set(key, group);
    }
  }
  const unpaired = both((): Conditional[] => []);
  for (const group of groups.values()) {
    const condition = group.old[0]?.condition;
    if (condition && group.new.length > 0) {
      const step = { label: "", around: (value: Term) => t.and([t.kind(kind), condition, value]) };
      walk.descend(
        { from: site, variants, step },
        both((side) => group[side].map(({ consequence }) => consequence)),
        true,
      );
    } else for (const side of SIDES) unpaired[side].push(...group[side]);
  }
  return unpaired;
}

function conditionalsOf({ compiler, terms: t }: Walk, node: SchemaNode): Conditional[] {
  const conditionals: Conditional[] = [];
  const add = (
    keyword: string,
    condition: Term,
    consequence: SchemaNode | undefined,
    trigger: () => JsonValue,
  ) => {
    if (!consequence) return;
    const term = t.implies(condition, compiler.termOf(consequence));
    conditionals.push({
      node,
      keyword,
      term,
      condition,
      consequence,
      normalForm: () => [trigger(), normalFormOf(consequence)],
    });
  };
  const test = node.sub.if;
  if (test) {
    add("if", compiler.termOf(test), node.sub.then, () => normalFormOf(test));
    add("if", t.not(compiler.termOf(test)), node.sub.else, () => ({ not: normalFormOf(test) }));
  }
  for (const [name, child] of node.sub.dependentSchemas ?? []) {
    add("dependentSchemas", t.of("object", t.required([name])), child, () => name);
  }
  return conditionals;
}

function describe(clauses: Both<Clause[]>, keyword: string): Difference {
  const content = SIDES.map((side) =>
    clauses[side].map((clause) => canonical([clause.keyword, clause.normalForm()])).sort(),
  );
  if (keyword === "opaque") return { summary: summaries.opaque(), content };
  const lists = both((side) => {
    const [clause, another] = clauses[side];
    if (!clause || another || (clause.keyword !== "enum" && clause.keyword !== "const")) {
      return undefined;
    }
    const { own } = clause.node;
    const list = clause.keyword === "enum" ? (own.enum ?? []) : [own.const ?? null];
    return new Map(list.map((value) => [canonical(value), value]));
  });
  if (lists.old && lists.new) return describeValues({ old: lists.old, new: lists.new });

  const { old: before, new: after } = both((side) =>
    listOf([...new Set(clauses[side].map(quote))]),
  );
  const mark = keyword === "pattern" || keyword === "enum" ? keyword : undefined;
  if (!before) return { summary: summaries.gained([after]), content, mark };
  if (!after) return { summary: summaries.lost([before]), content, mark };
  return { summary: summaries.replaced(before, after), content, mark };
}

function quote({ node, keyword }: Clause): string {
  const value = (node.raw as JsonObject)[keyword];
  if (keyword === "pattern") {
    return String(value).length > 80 ? "`pattern`" : `the pattern \`${value}\``;
  }
  if (keyword === "contains" && (node.own.minContains ?? node.own.maxContains) !== undefined) {
    return `\`contains\` (${node.own.minContains ?? 1} to ${node.own.maxContains ?? "any number of"} items)`;
  }
  return keyword in node.own && value !== undefined
    ? `\`${keyword}: ${shorten(spellKeyword(node, keyword))}\``
    : `\`${keyword}\``;
}

export function describeValues(lists: Both<Map<string, JsonValue>>): Difference {
  const only = both((side) => [...lists[side]].filter(([key]) => !lists[opposite(side)].has(key)));
  return {
    summary: summaries.values(both((side) => only[side].map(([, value]) => value))),
    content: SIDES.map((side) => only[side].map(([key]) => key).sort()),
    mark: lists.old.size > 1 ? [...lists.old.keys()].sort().join() : undefined,
  };
}
