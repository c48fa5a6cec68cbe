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
import type { FindingData } from "../report/finding.js";
import { defineMessages, type FindingMessage } from "../report/message.js";
import type { SchemaNode } from "../schema/load/node.js";
import { type FinishOptions, finish } from "../schema/policy/finding.js";
import { keywordsOf } from "../schema/structure.js";
import { undeclaredDropped } from "./rules.js";

const asBreak = (name: string, change: string) => ({
  message: `\`${name}\` ${change}.`,
  hint: (versionAdvice = "move to a new identifier") =>
    `Keep it as it was and declare the new one beside it, or ${versionAdvice}.`,
});

const say = defineMessages({
  metaGone: (name: string) => asBreak(name, "is no longer a `_meta` entry"),
  metaMoved: (name: string, { old, now }: Record<"old" | "now", MetaCarrier>) => {
    const keyOf = ({ key }: MetaCarrier) => (key === undefined ? "the identifier" : `\`${key}\``);
    const changes = [
      ...(old.key === now.key ? [] : [`is under ${keyOf(now)} instead of ${keyOf(old)}`]),
      ...(old.part === now.part ? [] : [`is in the ${now.part} instead of the ${old.part}`]),
      ...droppedMethods(old, now).map((method) => `is no longer on \`${method}\``),
    ];
    return asBreak(name, changes.join(", and "));
  },
  errorCode: (name: string, { old, now }: { old: number; now?: number }) =>
    asBreak(
      name,
      now === undefined ? `is no longer the error ${old}` : `has the code ${now} instead of ${old}`,
    ),
  undeclared: (name: string) =>
    asBreak(name, "no longer serves peers that have not declared the extension"),
});

/** How a feature's declaration differs, beside the keyword that holds it. */
interface DeclarationChange {
  rule: string;
  keyword: string;
  /** Undefined if it is as it was. */
  message: FindingMessage | undefined;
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
      { rule: "meta-changed", keyword: META_KEYWORD, message: compareCarriers(entry, next) },
      compareUndeclared(entry, next?.servesUndeclared),
    ];
  },
  error: (error, old, now) => {
    const { code } = error.carrier;
    const next = successorOf(error, old.errors, now.errors, (_, b) => b.carrier.code === code);
    if (next?.carrier.code === code) return [];
    const message = say.errorCode(error.definition.name, { old: code, now: next?.carrier.code });
    return [{ rule: "error-changed", keyword: ERROR_KEYWORD, message }];
  },
};

/**
 * Where a `_meta` entry travels, which peers it or a request serves, and which code an error has.
 * The comparison of the definitions judges their values, and reports a definition that is gone.
 */
export function compareMetaAndErrors(
  old: ExtensionSchema,
  now: ExtensionSchema,
  reported: readonly FindingData[],
  options: FinishOptions = {},
): FindingData[] {
  const changes = (declaresAnything(old) ? listFeatures(old) : []).flatMap((feature) =>
    byKind(COMPARISONS, feature, old, now).map((each) => ({ ...each, ...feature.definition })),
  );
  return changes.flatMap(({ name, node: before, rule, keyword, message }) => {
    const node = now.graph.definitions.get(name);
    const isReported =
      !node &&
      reported.some(({ severity, definition }) => severity === "error" && definition === name);
    if (!message || isReported) return [];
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
        message,
        definition: name,
        place: node ?? now.graph.root,
        keyword: after === undefined ? undefined : keyword,
        readChange: () => ({ kind: "keyword", old: quote(before), new: quote(node) }),
      },
      options,
    );
  });
}

/** Most schemas have none of the three keywords, and so nothing that could move or go. */
function declaresAnything({ meta, errors, messages }: ExtensionSchema): boolean {
  return meta.length + errors.length > 0 || [...messages.values()].some(servesUndeclared);
}

/** `stillServes` is undefined if the feature is gone. */
function compareUndeclared(old: Feature, stillServes: boolean | undefined): DeclarationChange {
  return {
    rule: undeclaredDropped.id,
    keyword: UNDECLARED_KEYWORD,
    message:
      old.servesUndeclared && stillServes === false
        ? say.undeclared(old.definition.name)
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

/** A further method is no break: an old peer ignores a key that it does not expect. */
function isSamePlace({ carrier: old }: MetaFeature, { carrier: now }: MetaFeature): boolean {
  return old.key === now.key && old.part === now.part && droppedMethods(old, now).length === 0;
}

function droppedMethods(old: MetaCarrier, now: MetaCarrier): string[] {
  return old.methods.filter((method) => !now.methods.includes(method));
}

function compareCarriers(old: MetaFeature, now?: MetaFeature): FindingMessage | undefined {
  const { name } = old.definition;
  if (!now) return say.metaGone(name);
  return isSamePlace(old, now)
    ? undefined
    : say.metaMoved(name, { old: old.carrier, now: now.carrier });
}
