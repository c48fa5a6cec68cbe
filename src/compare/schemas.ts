import { posix } from "node:path";
import { InputError, messageOf } from "../base/errors.js";
import { LocatedError } from "../base/json-text.js";
import type { Source } from "../base/source.js";
import {
  type ExtensionSchema,
  messageNamed,
  readSchema,
  soundsSentWhole,
  wireDefinitionsOf,
} from "../extension/schema.js";
import { type FindingData, type Report, wordReport } from "../report/finding.js";
import { type CompareOptions, compareGraphs, type Judged } from "../schema/diff.js";
import { KEYWORDS } from "../schema/load/keywords.js";
import type { Schema, SchemaNode } from "../schema/load/node.js";
import { finish } from "../schema/policy/finding.js";
import type { MessageRole, Roles } from "../schema/policy/roles.js";
import { keywordsOf } from "../schema/structure.js";
import { isTypeScriptFile } from "../schema/typescript/load.js";
import { listOf } from "../schema/values.js";
import { type DigestOption, withDigests } from "./change-text.js";
import { compareDescriptions } from "./descriptions.js";
import { listOtherChanges } from "./difference/findings.js";
import { isSameJson } from "./difference/text.js";
import { compareMetaAndErrors } from "./meta-and-errors.js";
import { compareTypeScript, matchOpaqueParts } from "./typescript/index.js";

export interface DiffSchemasOptions {
  /**
   * Gives the parsed schema in a file that a `$ref` names, by its path from the folder of the old
   * or new schema. Without it, such a reference counts as remote.
   */
  readFile?(path: string, side: "old" | "new"): unknown;
}

export interface CompareSchemasOptions extends CompareOptions {
  digests?: DigestOption;
  /** The comparison of the spec's code blocks then lists what has no verdict here. */
  isPartOfSpec?: boolean;
  /** The key of a `_meta` entry that names none. */
  identifier?: string;
  /** The spec beside the new schema, which may have a name that a description has lost. */
  newSpec?: readonly Source[];
}

/** Compares two schema files. Throws an `InputError` if one is not JSON or not a schema. */
export function diffSchemaSources(
  old: Source,
  now: Source,
  options?: CompareSchemasOptions,
): Report {
  return wordReport(compareSchemas(readSchema(old), readSchema(now), options));
}

/** Compares two parsed schemas. The findings have pointers, but no file, line or column. */
export function diffSchemas(
  older: unknown,
  newer: unknown,
  { readFile }: DiffSchemasOptions = {},
): Report {
  const sourceOf = (side: "old" | "new", path: string, value: unknown): Source => ({
    name: path || `the ${side} schema`,
    text: serialize(value, side),
    openRelative:
      readFile &&
      ((relative) => {
        const sibling = posix.join(posix.dirname(path), relative);
        const schema = readFile(sibling, side);
        return schema === undefined ? undefined : sourceOf(side, sibling, schema);
      }),
  });
  const [old, now] = [sourceOf("old", "", older), sourceOf("new", "", newer)];
  return wordReport(compareSchemas(readSchema(old), readSchema(now), { withoutPositions: true }));
}

export function compareSchemas(
  old: ExtensionSchema,
  now: ExtensionSchema,
  {
    isPartOfSpec = false,
    newSpec = [],
    digests,
    identifier,
    ...options
  }: CompareSchemasOptions = {},
): Report<FindingData> {
  for (const { graph } of [old, now]) {
    const fault = graph.faults.find(({ kind }) => kind === "invalid");
    if (!fault) continue;
    const { file, pointer, message } = fault;
    throw options.withoutPositions
      ? new InputError(`In ${file.source.name}, at \`#${pointer}\`: ${message.text}`)
      : new LocatedError(file.source.name, file.json.locate(pointer), message.text);
  }
  const { name } = now.graph.root.file.source;
  if (isTypeScriptFile(name) && old.graph.definitions.size + now.graph.definitions.size === 0) {
    throw new InputError(
      `Nothing was compared: ${name} declares no interface, type or enum. If it builds its schemas in code, compare the JSON Schema that they generate.`,
    );
  }
  matchOpaqueParts(old.graph, now.graph);
  const graphs = { old: old.graph, new: now.graph };
  const isDescribed = old.graph.described.length + now.graph.described.length > 0;
  const compareRest = ({ roots, definitions, reported, findings }: Judged) => {
    const changed = [...definitions.top, ...definitions.nested].filter(
      ({ nodes }) => !isSameJson(nodes.old.raw, nodes.new.raw),
    );
    const described = isDescribed
      ? compareDescriptions(graphs, { roots, changed, reported }, isPartOfSpec, newSpec)
      : [];
    const declared = compareMetaAndErrors(old, now, findings, options);
    for (const { definition = "", readChange } of declared) {
      const node = old.graph.definitions.get(definition);
      const { old: before = [], new: after = [] } = readChange?.() ?? {};
      for (const { at } of [...before, ...after]) {
        reported.add("old", node ? [node] : [], `keyword ${posix.basename(at)}`);
      }
    }
    const others = isPartOfSpec
      ? []
      : listOtherChanges({ old, new: now }, { definitions, changed, reported, identifier });
    return [...[...described, ...others].map((draft) => finish(draft, options)), ...declared];
  };
  const report = compareGraphs(graphs, rolesIn(old, now), compareRest, options);
  if (!report.findings.some(({ severity }) => severity === "error")) {
    for (const { graph } of [old, now]) refuseOtherJson(graph);
  }
  const findings = [...report.findings, ...compareTypeScript(old.graph, now.graph, isPartOfSpec)];
  return { ...report, findings: withDigests(findings, digests) };
}

/** Any JSON object is a schema that allows everything, so two of them would always pass. */
function refuseOtherJson({ root, definitions, nested }: Schema): void {
  const keywords = Object.keys({ ...root.own, ...root.sub });
  if (keywords.length + definitions.size + nested.size > 0) return;
  const unknown = Object.keys(keywordsOf(root)).filter(
    (key) => !key.startsWith("x-") && !Object.values(KEYWORDS).some((known) => known.has(key)),
  );
  if (unknown.length === 0) return;
  const keys = listOf(
    unknown.map((key) => `\`${key}\``),
    "and",
    4,
  );
  throw new InputError(
    `Nothing was compared: ${root.file.source.name} has no definitions and no keyword that limits a value, and JSON Schema does not know ${keys}. If it holds schemas, put them under \`$defs\`, or compare them one by one.`,
  );
}

function rolesIn(old: ExtensionSchema, now: ExtensionSchema): Roles {
  const onTheWire = new Set(wireDefinitionsOf(old).map(({ name }) => name));
  const requestOf = new Map(
    [...old.messages.values()].map(({ name, result }) => [result?.name, name]),
  );
  const messages = new Map<SchemaNode, MessageRole>();
  for (const schema of [old, now]) {
    for (const { node, kind, method, result } of schema.messages.values()) {
      const isNew = !old.messages.has(method);
      messages.set(node, { kind, isNew });
      if (!result) continue;
      messages.set(result.node, {
        kind: "result",
        isNew: isNew && !old.graph.definitions.has(result.name),
      });
    }
  }
  return {
    messages,
    isSentWhole: (name) => onTheWire.has(name) || soundsSentWhole(name),
    isMissed(name, isStillUsed) {
      const message = messageNamed(old, name);
      if (message) return !now.messages.has(message.method);
      const request = requestOf.get(name);
      if (request !== undefined) return now.graph.definitions.has(request) && !isStillUsed;
      return onTheWire.has(name);
    },
  };
}

function serialize(value: unknown, side: string): string {
  try {
    return JSON.stringify(value) ?? "null";
  } catch (error) {
    const cause = error instanceof RangeError ? "it nests too deeply" : messageOf(error);
    throw new InputError(`The ${side} schema is not JSON: ${cause}`);
  }
}
