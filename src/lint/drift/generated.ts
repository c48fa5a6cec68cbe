import { LocatedError } from "../../base/json-text.js";
import type { Source } from "../../base/source.js";
import { coreShape } from "../../extension/core-shapes.js";
import { resolveCoreTypes } from "../../extension/core-types.js";
import { type ExtensionSchema, schemaOf } from "../../extension/schema.js";
import { isEnvelopeType } from "../../mcp/names.js";
import { REVISIONS } from "../../mcp/revisions/index.js";
import type { FindingData } from "../../report/finding.js";
import { quote } from "../../report/message.js";
import { allNodesOf, reachableFrom, type Schema, type SchemaNode } from "../../schema/load/node.js";
import { keywordsOf } from "../../schema/structure.js";
import { loadTypeScript, type TypeScriptSchema } from "../../schema/typescript/load.js";
import { type RuleSettings, toFindings } from "../check.js";
import { schemaInvalid, schemaInvalidMessages } from "../rules/schema-invalid.js";
import { schemaStale } from "../rules/schema-stale.js";
import { placeOf, withoutInherited } from "./causes.js";
import { Comparison } from "./compare.js";
import { Descriptions } from "./descriptions.js";
import { type Drift, driftMessages } from "./messages.js";

export interface CheckedSource {
  findings: FindingData[];
  /** Absent if it cannot be read. */
  source?: ExtensionSchema;
}

/** Holds a JSON Schema to the TypeScript that it is generated from. */
export function checkGenerated(file: Source, json: Schema, rules?: RuleSettings): CheckedSource {
  let source: TypeScriptSchema;
  try {
    source = loadTypeScript(file);
  } catch (error) {
    if (!(error instanceof LocatedError)) throw error;
    const message = schemaInvalidMessages.unreadable(error.subject, { reason: error.reason });
    const place = { file: error.file, ...error.position };
    return { findings: toFindings(schemaInvalid, { message }, place, rules) };
  }
  resolveCoreTypes(source, REVISIONS);
  const labels = { one: quote(file.name), other: quote(json.root.file.source.name) };
  const pairs = pairDefinitions(source, json);
  const descriptions = new Descriptions(source);
  const { drifts, uncompared } = new Comparison(
    [{ label: labels.one }, { label: labels.other }],
    pairs,
    {
      isGenerated: true,
      onSite: (site, variants) => descriptions.add(site, variants),
    },
  );
  const hint = `Generate ${labels.other} again. If that changes nothing, the generator loses this: write the type in another way.`;
  // Without `strictNullChecks`, a generator drops every `null`, and running it again does not help.
  const keepsNull = allNodesOf(json).some(
    ({ own }) => own.type?.includes("null") || own.enum?.includes(null),
  );
  const findings = [
    ...findUnpaired(source, json, pairs, labels),
    ...withoutInherited([...drifts, ...descriptions.findDrifts(labels)]),
  ].flatMap(({ at, message, witness }) => {
    const severity = witness === null && !keepsNull ? "warning" : undefined;
    return toFindings(
      schemaStale,
      { message: message.withHint(hint), severity },
      placeOf(at),
      rules,
    );
  });
  for (const name of findUnexported(source, json)) uncompared.add(name);
  if (uncompared.size > 0) {
    const message = driftMessages
      .uncompared([...uncompared].sort(), labels)
      .withHint("Only your generator can tell whether these are current.");
    const place = { file: file.name, line: 1, column: 1 };
    findings.push(...toFindings(schemaStale, { message, severity: "info" }, place, rules));
  }
  return { findings, source: schemaOf(source) };
}

type Pair = [name: string, source: SchemaNode, json: SchemaNode];

/** By name. A generator that is given one type writes it at the root, and maybe without its name. */
function pairDefinitions(source: TypeScriptSchema, { definitions, root }: Schema): Pair[] {
  const pairs = [...source.definitions].flatMap(([name, node]): Pair[] => {
    const twin = definitions.get(name);
    return twin ? [[name, node, twin]] : [];
  });
  if (!root.sub.properties) return pairs;
  const left = [...source.definitions].filter(([name]) => !definitions.has(name));
  const unused = left.filter(([, node]) => !source.targets.has(node));
  const titled = left.find(([name]) => name === keywordsOf(root).title);
  const main = titled ?? (unused.length === 1 ? unused[0] : undefined);
  return main ? [[...main, root], ...pairs] : pairs;
}

/** Some generators write a type that is neither exported nor used, and others do not. */
function findUnexported(source: TypeScriptSchema, json: Schema): string[] {
  return [...source.definitions].flatMap(([name, node]) => {
    const isExported = source.entities.get(name)?.parts.some((part) => part.isExported);
    return isExported || source.targets.has(node) || json.definitions.has(name) ? [] : name;
  });
}

function findUnpaired(
  source: TypeScriptSchema,
  json: Schema,
  pairs: Pair[],
  { one, other }: { one: string; other: string },
): Drift[] {
  const paired = new Set(pairs.map(([name]) => name));
  const [main] = source.modules;
  // A generator that names none of the types that others use has copied them to where they are used.
  const inlines = !pairs.some(([, node]) => source.targets.has(node));
  const isDue = (name: string, node: SchemaNode) => {
    const entity = source.entities.get(name);
    const isOffered = entity?.parts.some((part) => part.isExported && part.parameters.length === 0);
    return entity?.module === main && isOffered && !(inlines && source.targets.has(node));
  };
  // What the paired ones use is compared there, whatever the generator calls it.
  const used = reachableFrom(pairs.map(([, , node]) => node));
  const isAccountedFor = (name: string, node: SchemaNode) =>
    used.has(node) ||
    source.modules.some(({ entities }) => entities.type.has(name)) ||
    source.undeclared.some(({ text }) => text === name) ||
    isEnvelopeType(name) ||
    (REVISIONS.some((revision) => revision.shapes && coreShape(revision, name)) &&
      json.targets.has(node));
  return [
    ...[...source.definitions]
      .filter(([name, node]) => !paired.has(name) && isDue(name, node))
      .map(([name, at]) => ({
        at,
        cause: at,
        message: driftMessages.definition(name, 0, { one, other }),
      })),
    ...[...json.definitions]
      .filter(([name, node]) => !isAccountedFor(name, node))
      .map(([name, at]) => ({
        at,
        cause: at,
        message: driftMessages.definition(name, 1, { one: other, other: one }),
      })),
  ];
}
