import type { JsonValue } from "../base/json.js";
import {
  ERROR_KEYWORD,
  META_KEYWORD,
  type MetaDefinition,
  servesUndeclared,
  UNDECLARED_KEYWORD,
} from "../extension/declarations.js";
import type { Definition, ExtensionSchema } from "../extension/schema.js";
import type { Finding } from "../report/finding.js";
import { type FinishOptions, finish } from "../schema/policy/finding.js";
import { keywordsOf } from "../schema/structure.js";
import { undeclaredDropped } from "./rules.js";

/**
 * Where a `_meta` entry travels, which peers it or a request serves, and which code an error has. The comparison of the definitions
 * judges their values, and reports a definition that is gone.
 */
export function compareMetaAndErrors(
  old: ExtensionSchema,
  now: ExtensionSchema,
  reported: readonly Finding[],
  options: FinishOptions = {},
): Finding[] {
  const changes = [
    ...old.meta.map((entry) => ({
      entry,
      rule: "meta-changed",
      keyword: META_KEYWORD,
      change: describeMetaChange(entry, successorOf(entry, old.meta, now.meta, isSamePlace)),
    })),
    ...[
      ...old.meta.map((entry) => ({
        entry,
        next: successorOf(entry, old.meta, now.meta, isSamePlace),
      })),
      ...[...old.messages.values()].map((entry) => ({
        entry,
        next: now.messages.get(entry.method),
      })),
    ].map(({ entry, next }) => ({
      entry,
      rule: undeclaredDropped.id,
      keyword: UNDECLARED_KEYWORD,
      change:
        next && servesUndeclared(entry) && !servesUndeclared(next)
          ? "no longer serves peers that have not declared the extension"
          : undefined,
    })),
    ...old.errors.map((entry) => {
      const { code } =
        successorOf(entry, old.errors, now.errors, (a, b) => a.code === b.code) ?? {};
      const change =
        code === undefined
          ? `is no longer the error ${entry.code}`
          : `has the code ${code} instead of ${entry.code}`;
      return {
        entry,
        rule: "error-changed",
        keyword: ERROR_KEYWORD,
        change: code === entry.code ? undefined : change,
      };
    }),
  ];
  return changes.flatMap(({ entry: { name, node: before }, rule, keyword, change }) => {
    const node = now.graph.definitions.get(name);
    const isReported =
      !node &&
      reported.some(({ severity, definition }) => severity === "error" && definition === name);
    if (!change || isReported) return [];
    const after = node && keywordsOf(node)[keyword];
    const text: JsonValue = [rule, name, keywordsOf(before)[keyword] ?? null, after ?? null];
    return finish(
      {
        rule,
        severity: "error",
        message: `\`${name}\` ${change}.`,
        hint: "Keep it as it was and declare the new one beside it, or move to a new identifier.",
        definition: name,
        place: node ?? now.graph.root,
        keyword: after === undefined ? undefined : keyword,
        identity: { text: () => text, format1: text },
      },
      options,
    );
  });
}

/** The entry of the same name, or a new one that has taken its place. */
function successorOf<Entry extends Definition>(
  entry: Entry,
  old: Entry[],
  now: Entry[],
  isSame: (a: Entry, b: Entry) => boolean,
): Entry | undefined {
  return (
    now.find(({ name }) => name === entry.name) ??
    now.find((other) => isSame(entry, other) && !old.some(({ name }) => name === other.name))
  );
}

function isSamePlace(old: MetaDefinition, now: MetaDefinition): boolean {
  return describeMetaChange(old, now) === undefined;
}

/** A further method is no break: an old peer ignores a key that it does not expect. */
function describeMetaChange(
  old: MetaDefinition,
  now: MetaDefinition | undefined,
): string | undefined {
  if (!now) return "is no longer a `_meta` entry";
  const keyOf = ({ key }: MetaDefinition) => (key === undefined ? "the identifier" : `\`${key}\``);
  const dropped = old.methods.filter((method) => !now.methods.includes(method));
  const changes = [
    ...(old.key === now.key ? [] : [`is under ${keyOf(now)} instead of ${keyOf(old)}`]),
    ...(old.direction === now.direction
      ? []
      : [`is in the ${now.direction} instead of the ${old.direction}`]),
    ...dropped.map((method) => `is no longer on \`${method}\``),
  ];
  return changes.join(", and ") || undefined;
}
