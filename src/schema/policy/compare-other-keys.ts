import type { SchemaNode } from "../load/node.js";
import { ANY, type Term } from "../terms/term.js";
import { listOf } from "../values.js";
import { essenceOf } from "./essence.js";
import {
  type Both,
  both,
  type Change,
  opposite,
  SIDES,
  type Side,
  type Site,
  type Variant,
} from "./site.js";
import { conditionalPartsOf, fieldsOf } from "./variants.js";
import type { Walk } from "./walk.js";

const KEY_KEYWORDS = [
  "additionalProperties",
  "unevaluatedProperties",
  "patternProperties",
  "propertyNames",
  "maxProperties",
];

export function limitsKeys({ parts }: Variant): boolean {
  return parts.some(({ own, sub }) =>
    KEY_KEYWORDS.some((keyword) => keyword in sub || keyword in own),
  );
}

/**
 * Compares what objects allow beyond their named fields. Gives the keywords whose change it has
 * told already.
 */
export function compareOtherKeys(walk: Walk, site: Site, variants: Both<Variant>): string[] {
  if (!limitsKeys(variants.old) && !limitsKeys(variants.new)) return [];
  const { compiler, solver, terms: t } = walk;
  const parts = SIDES.flatMap((side) => [
    ...variants[side].parts,
    ...conditionalPartsOf(variants[side]),
  ]);
  const fields = [...fieldsOf(parts).keys()];
  const unnamed = t.not(t.values([...fields, ...parts.flatMap(({ own }) => own.required ?? [])]));
  const matching = (patterns: Iterable<string>) =>
    t.or(Array.from(patterns, (pattern) => t.when("string", t.pattern(pattern))));
  const unlisted = t.and([unnamed, t.not(matching(patternsOf(parts).keys()))]);
  const having = (key: Term, value: Term = ANY) => t.of("object", t.not(t.keys(key, t.not(value))));
  const descend = (key: Term, nodes: Both<SchemaNode[]>) =>
    walk.descend(
      { from: site, variants, step: { label: ".*", around: (value) => having(key, value) } },
      nodes,
    );
  const note = (keywords: string[], change: Omit<Change, "site" | "node">) => {
    const keywordIn = ({ own, sub }: SchemaNode) =>
      keywords.find((keyword) => keyword in sub || keyword in own);
    const node = variants.new.parts.find(keywordIn) ?? variants.new.parts[0] ?? site.anchor;
    walk.changes.push({ ...change, site, variants, node, keyword: keywordIn(node) });
  };

  const patterns = both((side) => patternsOf(variants[side].parts));
  for (const [pattern, older] of patterns.old) {
    const newer = patterns.new.get(pattern);
    if (newer) descend(t.and([unnamed, matching([pattern])]), { old: older, new: newer });
  }

  const rest = both((side) => {
    const schemas = variants[side].parts.flatMap(({ sub }) => sub.additionalProperties ?? []);
    return schemas.length > 0
      ? schemas
      : variants[side].parts.flatMap(({ sub }) => sub.unevaluatedProperties ?? []);
  });
  const stance = both((side) => {
    if (rest[side].some(({ own }) => own.never)) return "closed";
    if (
      limitsKeys(variants[side]) &&
      !walk.isPossible(t.and([variants[side].term, having(unlisted)]))
    )
      return "closed";
    return rest[side].some((node) => solver.declarations.constrains(node)) ? "map" : "open";
  });

  const own = both((side) =>
    [...patterns[side]].filter(([pattern]) => !patterns[opposite(side)].has(pattern)),
  );
  if (own.old.length + own.new.length > 0) {
    const sources = both((side) => own[side].map(([pattern]) => pattern));
    const key = t.and([unnamed, matching([...sources.old, ...sources.new])]);
    const shown = both((side) => listOf(sources[side].map((pattern) => `\`${pattern}\``)));
    const dropped = !shown.new && stance.new === "open";
    const keyRules = both((side) =>
      t.and(
        variants[side].parts.flatMap((node) =>
          KEY_KEYWORDS.slice(0, 3).map((keyword) => compiler.keywordTerm(node, keyword)),
        ),
      ),
    );
    let summary = `has properties that match ${shown.new} instead of ${shown.old}`;
    if (!shown.old) summary = `now declares properties that match ${shown.new}`;
    if (!shown.new) summary = `no longer declares properties that match ${shown.old}`;
    note(["patternProperties"], {
      rule: dropped
        ? "field-removed"
        : !shown.old && stance.old === "closed"
          ? "closed-object-extended"
          : undefined,
      summary,
      content: SIDES.map((side) =>
        own[side].map(([pattern, nodes]) => [pattern, nodes.map(essenceOf)]),
      ),
      probes: SIDES.map((side) => ({
        validUnder: side,
        goal: t.and([having(key), t.not(keyRules[opposite(side)])]),
        undeclared: dropped,
      })),
      mattersFor: dropped ? having(key) : undefined,
      excusedIfStillSent: true,
    });
  }

  const content = [
    stance.old,
    stance.new,
    ...SIDES.map((side) => (stance[side] === "map" ? rest[side].map(essenceOf) : null)),
  ];
  const mark = fields.length > 0 ? fields.toSorted().join() : undefined;
  const beyond = (side: Side) => having(unlisted, t.not(t.and(compiler.termsOf(rest[side]))));
  const isRecord = fields.length === 0 && SIDES.every((side) => rest[side].length > 0);
  const tell = (rule: string | undefined, summary: string, probe: Change["probes"][number]) =>
    note(KEY_KEYWORDS, { rule, summary, content, mark, probes: [probe] });

  if (stance.new === "closed" && stance.old !== "closed") {
    tell("object-closed", "is now closed to other properties", {
      validUnder: "old",
      goal: having(unlisted),
      undeclared: true,
    });
    return ["propertyNames", "maxProperties"];
  }
  if (stance.old === "closed" && stance.new === "map") {
    tell("closed-object-extended", "was closed, and now declares other properties", {
      validUnder: "new",
      goal: having(unlisted),
    });
  } else if (stance.old === "map" && stance.new === "map") {
    descend(unlisted, rest);
  } else if (stance.old === "open" && stance.new === "map") {
    const probe = { validUnder: "old", goal: beyond("new"), undeclared: true } as const;
    tell(
      fields.length === 0 ? undefined : "object-closed",
      "now limits the values of its unnamed properties",
      probe,
    );
  } else if (stance.old === "map" && stance.new === "open" && isRecord) {
    tell(undefined, "no longer limits the values of its properties", {
      validUnder: "new",
      goal: beyond("old"),
      undeclared: true,
    });
  }
  return [];
}

function patternsOf(nodes: readonly SchemaNode[]): Map<string, SchemaNode[]> {
  const patterns = new Map<string, SchemaNode[]>();
  for (const { sub } of nodes) {
    for (const [pattern, child] of sub.patternProperties ?? [])
      patterns.set(pattern, [...(patterns.get(pattern) ?? []), child]);
  }
  return patterns;
}
