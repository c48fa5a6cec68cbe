import { groupBy } from "../../base/group-by.js";
import type { JsonValue } from "../../base/json.js";
import type { ExtensionSchema } from "../../extension/schema.js";
import { isCoreMethod } from "../../mcp/core-requests.js";
import type { Subject } from "../../report/finding.js";
import { defineMessages, quote } from "../../report/message.js";
import { childrenOf, type SchemaNode, type SchemaPlace } from "../../schema/load/node.js";
import type { Definitions } from "../../schema/policy/definitions.js";
import type { Draft } from "../../schema/policy/finding.js";
import type { Reported } from "../../schema/policy/reported.js";
import { type Both, both, type Root, SIDES } from "../../schema/policy/site.js";
import { describePath } from "../../schema/policy/wording.js";
import { listOf } from "../../schema/values.js";
import { type NamedFeature, nameFeatures, withDescription } from "../additions.js";
import { findTextEdits, type TextEdit } from "./walk.js";

/** These are for readers. Any other keyword may be for some program. */
const INFORMATIVE = /^(?:title|description|examples|\$comment)$/;

const ADDED = { rule: "schema-added", severity: "info" } as const;

type Copies = [TextEdit, ...TextEdit[]];

const sameAt = (paths: string[]) =>
  paths.length > 0
    ? ` The same edit was made at ${listOf(paths.map(describePath), "and", 3)}.`
    : "";
const quoteAll = (names: string[]) => listOf(names.map(quote), "and", names.length);

const say = defineMessages({
  added: ([, ...copies]: string[], { label, parts = [] }: { label: string; parts?: string[] }) =>
    `The ${label} is new${parts.length > 0 ? `, with ${quoteAll(parts)}` : ""}.${sameAt(copies)}`,
  definitions: (names: string[]) =>
    names.length > 1
      ? `The definitions ${quoteAll(names)} are new.`
      : `The definition ${quoteAll(names)} is new.`,
  deprecated: ([, ...copies]: string[], { label }: { label: string }) =>
    `The ${label} is now deprecated.${sameAt(copies)}`,
  edited: (_paths: string[], { clauses, copies }: { clauses: string[]; copies: string[] }) =>
    `${clauses.join("; ").replace(/^the/, "The")}.${sameAt(copies)}`,
  helpersGone: (names: string[]) =>
    `${quoteAll(names)} ${names.length > 1 ? "are" : "is"} no longer defined, and only helped other definitions.`,
});

export interface DifferenceContext {
  definitions: Definitions;
  /** The definitions that both schemas have, and whose text differs. */
  changed: readonly Root[];
  reported: Reported;
  identifier?: string;
}

/** Lists each difference that has no finding yet, so that none falls between two rules. */
export function listOtherChanges(
  schemas: Both<ExtensionSchema>,
  { definitions, changed, reported, identifier }: DifferenceContext,
): Draft[] {
  const graphs = both((side) => schemas[side].graph);
  const edits = findTextEdits(graphs, definitions, changed, reported);
  const copies = [...groupBy(edits, copyKeyOf).values()];
  const isNamed = ([edit]: Copies) => edit.adds !== undefined || isDeprecation(edit);
  // The variants of a union may each have gained a field of one name.
  const named = [
    ...groupBy(
      copies.filter(isNamed),
      ([{ path, keyword, adds }]) => `${path} ${keyword} ${adds?.name}`,
    ).values(),
  ].map((groups) => groups.flat() as Copies);
  const pointers = new Set(
    [...named.map(([{ place }]) => place), ...definitions.added].map(({ pointer }) => pointer),
  );
  const features = featuresAmong(pointers, schemas.new, identifier);
  const featuresAt = groupBy(features, ({ node }) => node.pointer);
  const { root } = graphs.new;
  return [
    ...listNewDefinitions(schemas, definitions.added, features, identifier),
    ...named.map((group): Draft => {
      const [edit] = group;
      const { place, definition, adds } = edit;
      const isOwn = place.file === root.file;
      const own = (isOwn && adds?.kind !== "value" && featuresAt.get(place.pointer)) || [];
      const subject = subjectOf(edit, own);
      const node = isOwn && adds?.kind === "field" ? graphs.new.nodeAt(place.pointer) : undefined;
      return {
        rule: adds ? "schema-added" : "schema-deprecated",
        severity: "info",
        message: say[adds ? "added" : "deprecated"](pathsOf(group), subject),
        place,
        definition,
        subjects: [{ ...withDescription(subject, node), copies: pathsOf(group).slice(1) }],
      };
    }),
    ...[
      ...groupBy(
        copies.filter((group) => !isNamed(group)),
        ([edit]) => edit.definition,
      ).values(),
    ].map(describeEdits),
    ...listGoneHelpers(definitions, reported, root),
  ];
}

/** With the core messages, so that most comparisons need not load MCP's names. */
function featuresIn(schema: ExtensionSchema, identifier?: string): NamedFeature[] {
  return nameFeatures({ ...schema, ownsCoreMessages: true }, identifier);
}

/** Those that are defined at one of the pointers. A core message that is only embedded is none. */
function featuresAmong(
  pointers: ReadonlySet<string>,
  schema: ExtensionSchema,
  identifier?: string,
): NamedFeature[] {
  if (pointers.size === 0) return [];
  return featuresIn(schema, identifier).filter(
    ({ node, feature, subject }) =>
      (pointers.has(node.pointer) || pointers.has(feature.definition.node.pointer)) &&
      !(schema.graph.targets.has(node) && isCoreMethod(subject.name)),
  );
}

/** Generators copy a type to each place where it is used, and a base to each type that extends it. */
function copyKeyOf(edit: TextEdit): string {
  const { path, definition, keyword, values, adds } = edit;
  const lastName = path === definition ? "" : path.slice(Math.max(path.lastIndexOf("."), 0));
  // A definition that is deprecated, or gains a variant, is named by itself.
  const isOwn = path === definition && (adds !== undefined || isDeprecation(edit));
  return JSON.stringify([isOwn ? path : lastName, keyword, values]);
}

function pathsOf(edits: readonly TextEdit[]): string[] {
  return [...new Set(edits.map(({ path }) => path))];
}

function isDeprecation({ keyword, values }: TextEdit): boolean {
  return keyword === "deprecated" && !values.old && Boolean(values.new);
}

function subjectOf({ path, definition, adds }: TextEdit, features: NamedFeature[]): Subject {
  const [first, second] = features;
  // One definition may hold the settings of both peers.
  if (first && second) return { ...first.subject, label: `setting ${quote(first.subject.name)}` };
  if (first) return first.subject;
  if (adds && adds.kind !== "field") {
    const label = `${adds.kind} ${quote(adds.name)} of ${describePath(path)}`;
    return { kind: adds.kind, name: `${path || "#"}: ${adds.name}`, label };
  }
  if (path === definition || !path) return definitionNamed(definition);
  const label =
    definition === "#"
      ? quote(path)
      : `${quote(path.slice(definition.length).replace(/^\./, ""))} of ${quote(definition)}`;
  return { kind: "field", name: path, label: `field ${label}` };
}

function definitionNamed(name: string): Subject {
  return { kind: "definition", name, label: name === "#" ? "root" : `definition ${quote(name)}` };
}

/** A new feature's result, and the new types that it uses, come with it. */
function listNewDefinitions(
  { old, new: now }: Both<ExtensionSchema>,
  added: readonly SchemaNode[],
  features: NamedFeature[],
  identifier?: string,
): Draft[] {
  if (added.length === 0) return [];
  const isNew = new Set(added);
  const names = new Map(
    [...now.graph.definitions, ...now.graph.nested].flatMap(([name, node]) =>
      isNew.has(node) ? [[node, name]] : [],
    ),
  );
  const candidates = features.filter(({ feature }) => isNew.has(feature.definition.node));
  // A feature whose definition was renamed is not new.
  const known = new Set(
    (candidates.length > 0 ? featuresIn(old, identifier) : []).map(({ subject }) => subject.label),
  );
  const fresh = candidates.filter(({ subject }) => !known.has(subject.label));
  for (const { feature } of fresh) names.delete(feature.definition.node);
  // What an old definition uses does not come with a feature.
  const seen = new Set([...now.graph.definitions.values()].filter((node) => !isNew.has(node)));
  const ofFeatures = fresh.map(({ feature: { definition }, node, subject }) => {
    const result = "result" in definition ? definition.result?.node : undefined;
    const parts: string[] = [];
    const pending = result ? [node, result] : [node];
    for (const part of pending) {
      if (seen.has(part)) continue;
      seen.add(part);
      const name = names.get(part);
      if (name !== undefined && names.delete(part)) parts.push(name);
      for (const child of childrenOf(part)) pending.push(child);
    }
    return {
      ...ADDED,
      message: say.added([subject.name], { label: subject.label, parts }),
      place: node,
      definition: definition.name,
      subjects: [withDescription(subject, node)],
    };
  });
  const [first] = names;
  if (!first) return ofFeatures;
  const [place, definition] = first;
  const subjects = [...names].map(([node, name]) => withDescription(definitionNamed(name), node));
  return [
    ...ofFeatures,
    { ...ADDED, message: say.definitions([...names.values()]), place, definition, subjects },
  ];
}

function listGoneHelpers({ gone }: Definitions, reported: Reported, place: SchemaPlace): Draft[] {
  const names = gone.flatMap(([name, node]) => (reported.has("old", node, "whole") ? [] : name));
  if (names.length === 0) return [];
  return [
    {
      rule: "schema-edited",
      severity: "info",
      message: say.helpersGone(names),
      place,
      subjects: names.map(definitionNamed),
      isInformative: true,
    },
  ];
}

/** One line for all the other edits of a definition. */
function describeEdits(groups: [Copies, ...Copies[]]): Draft {
  const edits = groups.map(([edit]) => edit);
  const [[{ place, keyword, definition, values }]] = groups;
  const actions = [...groupBy(edits, ({ path }) => path)].map(([path, own]) => ({
    path,
    action: actionOf(own),
  }));
  const clauses = [...groupBy(actions, ({ action }) => action)].map(([action, all]) => {
    const paths = all.map(({ path }) => describePath(path));
    return `${listOf(paths, "and", paths.length)} ${action}`;
  });
  const own = pathsOf(edits);
  const copies = pathsOf([...edits, ...groups.flat()]).slice(own.length);
  // Other words in a description have a finding of their own, with a word diff.
  const isRespelled =
    keyword === "description" && values.old !== undefined && values.new !== undefined;
  const isQuoted = edits.length === 1 && keyword !== "" && !isRespelled;
  const spell = (value?: JsonValue) => (typeof value === "string" ? value : JSON.stringify(value));
  return {
    rule: "schema-edited",
    severity: "info",
    message: say.edited([...own, ...copies], { clauses, copies }),
    place,
    keyword: keyword || undefined,
    definition,
    quotes: isQuoted ? both((side) => spell(values[side])) : undefined,
    isInformative: edits.every((edit) => INFORMATIVE.test(edit.keyword)) || undefined,
  };
}

/** Such as "gained `title`, lost `examples`". It reads the same after one path and after several. */
function actionOf(edits: TextEdit[]): string {
  const verbs = [...groupBy(edits, ({ keyword }) => keyword)].map(([keyword, all]) => {
    const [had, has] = SIDES.map((side) => all.some(({ values }) => values[side] !== undefined));
    if (keyword)
      return {
        keyword: keyword === "x-typescript" ? "type" : keyword,
        verb: had && has ? "changed in" : had ? "lost" : "gained",
      };
    // A field that is only on one side has moved, or it would be new or removed.
    const hasMoved = all.some(({ values }) => values.old === undefined || values.new === undefined);
    return { verb: hasMoved ? "moved" : "got another schema" };
  });
  return [...groupBy(verbs, ({ verb }) => verb)]
    .map(([verb, all]) => `${verb} ${quoteAll(all.flatMap(({ keyword }) => keyword ?? []))}`.trim())
    .join(", ");
}
