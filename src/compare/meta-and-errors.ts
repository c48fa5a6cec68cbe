import {
  ERROR_KEYWORD,
  META_KEYWORD,
  servesUndeclared,
  UNDECLARED_KEYWORD,
} from "../extension/declarations.js";
import {
  byKind,
  type Feature,
  type KindTable,
  listFeatures,
  type MetaCarrier,
  type MetaFeature,
} from "../extension/features.js";
import type { ExtensionSchema } from "../extension/schema.js";
import type { Finding } from "../report/finding.js";
import type { SchemaNode } from "../schema/load/node.js";
import { type FinishOptions, finish } from "../schema/policy/finding.js";
import { keywordsOf } from "../schema/structure.js";
import { undeclaredDropped } from "./rules.js";

/** How a feature's declaration differs, beside the keyword that holds it. */
interface DeclarationChange {
  rule: string;
  keyword: string;
  /** Undefined if it is as it was. */
  change: string | undefined;
}

/** The comparison of the definitions judges all of a setting and a notification. */
const COMPARISONS: KindTable<DeclarationChange[], [old: ExtensionSchema, now: ExtensionSchema]> = {
  setting: () => [],
  method: (method, _old, now) => {
    const next = now.messages.get(method.carrier.method);
    return [compareUndeclared(method, next && servesUndeclared(next))];
  },
  notification: () => [],
  meta: (entry, old, now) => {
    const next = successorOf(entry, old.meta, now.meta, isSamePlace);
    return [
      { rule: "meta-changed", keyword: META_KEYWORD, change: describeMetaChange(entry, next) },
      compareUndeclared(entry, next?.servesUndeclared),
    ];
  },
  error: (error, old, now) => {
    const { code } = error.carrier;
    const next = successorOf(error, old.errors, now.errors, (_, b) => b.carrier.code === code);
    if (next?.carrier.code === code) return [];
    const change = next
      ? `has the code ${next.carrier.code} instead of ${code}`
      : `is no longer the error ${code}`;
    return [{ rule: "error-changed", keyword: ERROR_KEYWORD, change }];
  },
};

/**
 * Where a `_meta` entry travels, which peers it or a request serves, and which code an error has.
 * The comparison of the definitions judges their values, and reports a definition that is gone.
 */
export function compareMetaAndErrors(
  old: ExtensionSchema,
  now: ExtensionSchema,
  reported: readonly Finding[],
  options: FinishOptions = {},
): Finding[] {
  const changes = listFeatures(old).flatMap((feature) =>
    byKind(COMPARISONS, feature, old, now).map((each) => ({ ...each, ...feature.definition })),
  );
  return changes.flatMap(({ name, node: before, rule, keyword, change }) => {
    const node = now.graph.definitions.get(name);
    const isReported =
      !node &&
      reported.some(({ severity, definition }) => severity === "error" && definition === name);
    if (!change || isReported) return [];
    const after = node && keywordsOf(node)[keyword];
    const quote = (holder: SchemaNode | undefined) => {
      const content = holder && keywordsOf(holder)[keyword];
      return holder && content !== undefined
        ? [{ at: `#${holder.pointer}/${keyword}`, content }]
        : [];
    };
    return finish(
      {
        rule,
        severity: "error",
        message: `\`${name}\` ${change}.`,
        hint: "Keep it as it was and declare the new one beside it, or move to a new identifier.",
        definition: name,
        place: node ?? now.graph.root,
        keyword: after === undefined ? undefined : keyword,
        readChange: () => ({ kind: "keyword", old: quote(before), new: quote(node) }),
      },
      options,
    );
  });
}

/** `stillServes` is undefined if the feature is gone. */
function compareUndeclared(old: Feature, stillServes: boolean | undefined): DeclarationChange {
  return {
    rule: undeclaredDropped.id,
    keyword: UNDECLARED_KEYWORD,
    change:
      old.servesUndeclared && stillServes === false
        ? "no longer serves peers that have not declared the extension"
        : undefined,
  };
}

/** The entry of the same name, or a new one that has taken its place. */
function successorOf<Entry extends Feature>(
  entry: Entry,
  old: Entry[],
  now: Entry[],
  isSame: (a: Entry, b: Entry) => boolean,
): Entry | undefined {
  const namesake = (of: Entry, among: Entry[]) =>
    among.find(({ definition }) => definition.name === of.definition.name);
  return namesake(entry, now) ?? now.find((other) => isSame(entry, other) && !namesake(other, old));
}

function isSamePlace(old: MetaFeature, now: MetaFeature): boolean {
  return describeMetaChange(old, now) === undefined;
}

/** A further method is no break: an old peer ignores a key that it does not expect. */
function describeMetaChange(entry: MetaFeature, next: MetaFeature | undefined): string | undefined {
  if (!next) return "is no longer a `_meta` entry";
  const [old, now] = [entry.carrier, next.carrier];
  const keyOf = ({ key }: MetaCarrier) => (key === undefined ? "the identifier" : `\`${key}\``);
  const dropped = old.methods.filter((method) => !now.methods.includes(method));
  const changes = [
    ...(old.key === now.key ? [] : [`is under ${keyOf(now)} instead of ${keyOf(old)}`]),
    ...(old.part === now.part ? [] : [`is in the ${now.part} instead of the ${old.part}`]),
    ...dropped.map((method) => `is no longer on \`${method}\``),
  ];
  return changes.join(", and ") || undefined;
}
