import type { FindingMessage } from "../../report/message.js";
import type { SchemaNode } from "../load/node.js";
import { fieldsOf, keywordsOf } from "../structure.js";
import { ANY, type Term, type Terms } from "../terms/term.js";
import { normalFormOf } from "./normal-form.js";
import {
  type Both,
  both,
  opposite,
  type SchemaChange,
  SIDES,
  type Side,
  type Site,
  type Variant,
  type WitnessQuery,
} from "./site.js";
import { conditionalPartsOf } from "./variants.js";
import type { Walk } from "./walk.js";
import { summaries } from "./wording.js";

/** Towards the names that it does not list, an object is `open`, `closed`, or a `map` that limits their values. */
type Openness = "open" | "closed" | "map";

const VALUE_KEYWORDS = ["additionalProperties", "unevaluatedProperties", "patternProperties"];
const NAME_KEYWORDS = ["propertyNames", "maxProperties"];
const KEY_KEYWORDS = [...VALUE_KEYWORDS, ...NAME_KEYWORDS];

export function limitsKeys({ parts }: Variant): boolean {
  return parts.some((node) => keywordAmong(KEY_KEYWORDS, node));
}

/** Compares what objects allow beyond their named fields. Gives the keywords that need no more telling. */
export function compareOtherKeys(walk: Walk, site: Site, variants: Both<Variant>): string[] {
  if (!limitsKeys(variants.old) && !limitsKeys(variants.new)) return [];
  if (isPlainlyClosed(variants.old) && isPlainlyClosed(variants.new)) return [];
  const comparison = new OtherKeyComparison(walk, site, variants);
  comparison.comparePatterns();
  return comparison.compareRest();
}

/** As generators write most objects. Two such differ only in their fields. */
function isPlainlyClosed({ parts }: Variant): boolean {
  return (
    parts.some(({ sub }) => sub.additionalProperties?.own.never) &&
    !parts.some(({ sub }) => sub.patternProperties)
  );
}

class OtherKeyComparison {
  private readonly terms: Terms;
  private readonly fields: string[];
  /** The names that neither side has as a field, and those of them that no pattern matches. */
  private readonly unnamed: Term;
  private readonly unlisted: Term;
  /** The schemas for the values of unlisted names. */
  private readonly rest: Both<SchemaNode[]>;
  private readonly openness: Both<Openness>;

  constructor(
    private readonly walk: Walk,
    private readonly site: Site,
    private readonly variants: Both<Variant>,
  ) {
    const { terms: t } = walk;
    const parts = SIDES.flatMap((side) => [
      ...variants[side].parts,
      ...conditionalPartsOf(variants[side]),
    ]);
    this.terms = t;
    this.fields = [...fieldsOf(parts).keys()];
    this.unnamed = t.not(
      t.values([...this.fields, ...parts.flatMap(({ own }) => own.required ?? [])]),
    );
    this.unlisted = t.and([this.unnamed, t.not(this.matching([...patternsOf(parts).keys()]))]);
    this.rest = both((side) => restOf(variants[side].parts));
    this.openness = both((side) => this.opennessOf(side));
  }

  comparePatterns(): void {
    const { terms: t, variants, openness } = this;
    const patterns = both((side) => patternsOf(variants[side].parts));
    for (const [pattern, older] of patterns.old) {
      const newer = patterns.new.get(pattern);
      if (newer) {
        this.descend(t.and([this.unnamed, this.matching([pattern])]), { old: older, new: newer });
      }
    }

    const only = both((side) =>
      [...patterns[side].keys()].filter((pattern) => !patterns[opposite(side)].has(pattern)),
    );
    if (only.old.length + only.new.length === 0) return;
    const affected = this.having(t.and([this.unnamed, this.matching([...only.old, ...only.new])]));
    const isDropped = only.new.length === 0 && openness.new === "open";
    const change = {
      summary: summaries.patterns(only),
      content: SIDES.map((side) =>
        only[side].map((pattern) => [
          pattern,
          patterns[side].get(pattern)?.map(normalFormOf) ?? [],
        ]),
      ),
      probes: SIDES.map((side) => ({
        validUnder: side,
        goal: t.and([affected, t.not(t.and(this.rulesOf(opposite(side), VALUE_KEYWORDS)))]),
        undeclared: isDropped,
      })),
    };
    const rule =
      only.old.length === 0 && openness.old === "closed" ? "closed-object-extended" : undefined;
    const verdict = isDropped
      ? { rule: "field-removed", mattersFor: affected, isSafeIfStillSent: true }
      : { rule };
    this.note(["patternProperties"], { ...change, ...verdict });
  }

  compareRest(): string[] {
    const { terms: t, openness, rest, unlisted, fields } = this;
    const tell = (rule: string | undefined, summary: FindingMessage, probe: WitnessQuery) => {
      const content = SIDES.map((side) =>
        openness[side] === "map" ? rest[side].map(normalFormOf) : openness[side],
      );
      const mark = fields.length > 0 ? fields.toSorted().join() : undefined;
      this.note(KEY_KEYWORDS, { rule, summary, content, mark, probes: [probe] });
    };
    const rejectedBy = (side: Side): WitnessQuery => ({
      validUnder: opposite(side),
      goal: this.having(unlisted, t.not(t.and(this.walk.compiler.termsOf(rest[side])))),
      undeclared: true,
    });

    switch (`${openness.old} to ${openness.new}`) {
      case "open to closed":
      case "map to closed":
        tell("object-closed", summaries.closed(), {
          validUnder: "old",
          goal: this.having(unlisted),
          undeclared: true,
        });
        return NAME_KEYWORDS;
      case "closed to map":
        tell("closed-object-extended", summaries.closedToMap(), {
          validUnder: "new",
          goal: this.having(unlisted),
        });
        break;
      case "map to map":
        this.descend(unlisted, rest);
        break;
      case "open to map":
        tell(
          fields.length > 0 ? "object-closed" : undefined,
          summaries.openToMap(),
          rejectedBy("new"),
        );
        break;
      case "map to open":
        tell(undefined, summaries.mapToOpen({ hasFields: fields.length > 0 }), rejectedBy("old"));
        break;
      case "open to open":
        if (isFreeMap(this.variants.old) && isModel(this.variants)) {
          tell(undefined, summaries.mapToFields(), {
            validUnder: "old",
            goal: t.of("object", t.not(t.and(this.rulesOf("new", ["properties"])))),
            undeclared: true,
          });
        }
    }
    return [];
  }

  private rulesOf(side: Side, keywords: string[]): Term[] {
    return this.variants[side].parts.flatMap((node) =>
      keywords.map((keyword) => this.walk.compiler.keywordTerm(node, keyword)),
    );
  }

  private opennessOf(side: Side): Openness {
    const { walk, rest } = this;
    const variant = this.variants[side];
    if (rest[side].some(({ own }) => own.never)) return "closed";
    const mayBeClosed = this.rulesOf(side, KEY_KEYWORDS).some((rule) => rule !== ANY);
    if (
      mayBeClosed &&
      !walk.isPossible(this.terms.and([variant.term, this.having(this.unlisted)]))
    ) {
      return "closed";
    }
    return rest[side].some((node) => walk.solver.declarations.constrains(node)) ? "map" : "open";
  }

  private matching(patterns: string[]): Term {
    const { terms: t } = this;
    return t.or(patterns.map((pattern) => t.when("string", t.pattern(pattern))));
  }

  /** The objects with a property whose name is in `key` and whose value is in `value`. */
  private having(key: Term, value = ANY): Term {
    const { terms: t } = this;
    return t.of("object", t.not(t.keys(key, t.not(value))));
  }

  private descend(key: Term, nodes: Both<SchemaNode[]>): void {
    const step = { label: ".*", around: (value: Term) => this.having(key, value) };
    this.walk.descend({ from: this.site, variants: this.variants, step }, nodes);
  }

  private note(keywords: string[], change: Omit<SchemaChange, "site" | "node">): void {
    const { site, variants } = this;
    const { parts } = variants.new;
    const node = parts.find((part) => keywordAmong(keywords, part)) ?? parts[0] ?? site.anchor;
    this.walk.changes.push({
      ...change,
      site,
      variants,
      node,
      keyword: keywordAmong(keywords, node),
    });
  }
}

/** With `properties`, even empty, an open object is a model that has no field yet. */
function isFreeMap({ parts }: Variant): boolean {
  return (
    restOf(parts).length > 0 && !parts.some((node) => keywordsOf(node).properties !== undefined)
  );
}

/** A map that gives one of its keys a meaning keeps the keywords that made it a map. */
function isModel(variants: Both<Variant>): boolean {
  const has = (side: Side, keyword: string) =>
    variants[side].parts.some(({ sub }) => keyword in sub);
  return (
    has("new", "properties") &&
    (restOf(variants.new.parts).length === 0 ||
      (has("old", "propertyNames") && !has("new", "propertyNames")))
  );
}

function keywordAmong(keywords: string[], { own, sub }: SchemaNode): string | undefined {
  return keywords.find((keyword) => keyword in sub || keyword in own);
}

function restOf(parts: SchemaNode[]): SchemaNode[] {
  const schemas = parts.flatMap(({ sub }) => sub.additionalProperties ?? []);
  return schemas.length > 0 ? schemas : parts.flatMap(({ sub }) => sub.unevaluatedProperties ?? []);
}

function patternsOf(nodes: readonly SchemaNode[]): Map<string, SchemaNode[]> {
  const patterns = new Map<string, SchemaNode[]>();
  for (const { sub } of nodes) {
    for (const [pattern, child] of sub.patternProperties ?? []) {
      patterns.set(pattern, [...(patterns.get(pattern) ?? []), child]);
    }
  }
  return patterns;
}
