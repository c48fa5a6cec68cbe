import type { JsonValue } from "../../base/json.js";
import { spellKeyword } from "../load/inexact.js";
import type { SchemaNode } from "../load/node.js";
import { withConjuncts } from "../structure.js";
import { ANY, NONE } from "../terms/term.js";
import { canonical, listOf, shorten } from "../values.js";
import { normalFormOf } from "./normal-form.js";
import { type Both, both, SIDES, type Site, type Variant } from "./site.js";
import type { Walk } from "./walk.js";
import { summaries } from "./wording.js";

const RULES = {
  default: "default-changed",
  format: "format-changed",
  contentEncoding: "content-changed",
  contentMediaType: "content-changed",
};
type Keyword = keyof typeof RULES;
const KEYWORDS = Object.keys(RULES) as Keyword[];

/** Compares the keywords that validate nothing, but say what a value means. */
export function compareMeanings(walk: Walk, site: Site, variants: Both<Variant[]>): void {
  const everyPart = both((side) => variants[side].flatMap(({ parts }) => parts));
  const all = [...everyPart.old, ...everyPart.new];
  for (const keyword of KEYWORDS.filter((each) => all.some(has(each)))) {
    const holders = both((side) => {
      const outermost = holdersAmong(site.nodes[side], keyword);
      if (outermost.length > 0) return { all: outermost, foremost: outermost.slice(0, 1) };
      const all = variants[side].flatMap(({ parts }) => parts.find(has(keyword)) ?? []);
      return { all, foremost: all };
    });
    // An extension may override its base. Where one came or went, only the overriding value counts.
    const which = holders.old.all.length === holders.new.all.length ? "all" : "foremost";
    const compared = both((side) => holders[side][which]);
    const isNoted = noteMeaning(walk, site, keyword, `\`${keyword}\``, compared);
    const isOnVariants = SIDES.every((side) => !withConjuncts(site.nodes[side]).some(has(keyword)));
    if (!isNoted && isOnVariants && keyword !== "default")
      compareByType(walk, site, variants, keyword);
  }

  const keyFormats = both((side) =>
    holdersAmong(
      everyPart[side].flatMap(({ sub }) => sub.propertyNames ?? []),
      "format",
    ),
  );
  noteMeaning(walk, site, "format", "key `format`", keyFormats);
  compareContentSchemas(walk, site, everyPart);
}

/** The same values may have gone to variants of other types. */
function compareByType(walk: Walk, site: Site, variants: Both<Variant[]>, keyword: Keyword): void {
  for (const kind of ["string", "number"] as const) {
    const ofKind = both((side) =>
      variants[side].filter(({ term }) => walk.compiler.narrow(term, kind) !== NONE),
    );
    if (SIDES.some((side) => ofKind[side].length === 0)) continue;
    const holders = both((side) =>
      ofKind[side].flatMap(({ parts }) => parts.find(has(keyword)) ?? []),
    );
    noteMeaning(walk, site, keyword, `${kind} \`${keyword}\``, holders);
  }
}

/** No validator looks inside the string, so there is no witness, and any difference counts. */
function compareContentSchemas(walk: Walk, site: Site, parts: Both<SchemaNode[]>): void {
  const { compiler, terms: t } = walk;
  const schemas = both((side) => parts[side].flatMap(({ sub }) => sub.contentSchema ?? []));
  if (walk.areTwins(schemas)) return;
  const { old: before, new: after } = both((side) =>
    schemas[side].length > 0 ? t.or(compiler.termsOf(schemas[side])) : ANY,
  );
  const differences = [t.and([before, t.not(after)]), t.and([after, t.not(before)])];
  if (!differences.some((term) => walk.isPossible(term))) return;
  walk.changes.push({
    site,
    rule: "content-changed",
    node: parts.new.find(({ sub }) => sub.contentSchema) ?? site.anchor,
    keyword: "contentSchema",
    summary: summaries.replaced("`contentSchema`", "`contentSchema`"),
    content: SIDES.map((side) => schemas[side].map(normalFormOf)),
    probes: [],
    mattersFor: site.terms.old,
  });
}

function has(keyword: Keyword): (node: SchemaNode) => boolean {
  return ({ own }) => own[keyword] !== undefined;
}

/** A node's own keyword overrides what its `$ref` brings. */
function holdersAmong(nodes: readonly SchemaNode[], keyword: Keyword): SchemaNode[] {
  const outermost = new Set(nodes.map((node) => withConjuncts([node]).find(has(keyword))));
  return withConjuncts(nodes).filter((node) => outermost.has(node));
}

/** Gives whether the holders differ. */
function noteMeaning(
  walk: Walk,
  site: Site,
  keyword: Keyword,
  name: string,
  holders: Both<SchemaNode[]>,
): boolean {
  if (holders.old.length + holders.new.length === 0) return false;
  // Encodings and media types are the same in any letter case.
  const keyOf = (node: SchemaNode) =>
    keyword.startsWith("content")
      ? canonical(meaningOf(node)).toLowerCase()
      : canonical(meaningOf(node));
  const meaningOf = (node: SchemaNode): JsonValue => node.own[keyword] ?? null;
  const keys = both((side) => [...new Set(holders[side].map(keyOf))].sort());
  const [before, after] = [keys.old.join(), keys.new.join()];
  // Generators write `default: null` for "optional", which is what no default says too.
  if (before === after || before + after === "null") return false;
  const shown = both((side) =>
    listOf([...new Set(holders[side].map((node) => shorten(spellKeyword(node, keyword))))]),
  );
  let summary = summaries.replaced(shown.old, `the ${name} ${shown.new}`);
  if (!before) summary = summaries.gained([`the ${name} ${shown.new}`]);
  if (!after) summary = summaries.lost([`the ${name} ${shown.old}`]);
  const edited = holders.new.find((node) => !keys.old.includes(keyOf(node)));
  walk.changes.push({
    site,
    rule: RULES[keyword],
    node: edited ?? holders.new[0] ?? site.anchor,
    keyword,
    summary,
    content: [name, before, after],
    probes: [],
    mattersFor: site.terms.old,
  });
  return true;
}
