import { posix } from "node:path";
import { pascalCase, splitWords } from "../../../base/casing.js";
import type { JsonObject } from "../../../base/json.js";
import { splitPointer } from "../../../base/json-pointer.js";
import { addDefinition } from "../../../emit/schema-edit.js";
import { sideNamedIn } from "../../../extension/document/settings.js";
import {
  type Definition,
  type ExtensionSchema,
  methodOf,
  ownMessagesOf,
  readSchema,
  settingsNameOf,
  settingsOf,
  soundsSentWhole,
} from "../../../extension/schema.js";
import { isCoreMethod } from "../../../mcp/core-requests.js";
import { isNotificationMethod } from "../../../mcp/methods.js";
import { CORE_CAPABILITIES } from "../../../mcp/names.js";
import { PEERS, type Peer } from "../../../mcp/peers.js";
import { schemaPath } from "../../../project/layout.js";
import {
  allNodesOf,
  reachableFrom,
  type Schema,
  type SchemaNode,
} from "../../../schema/load/node.js";
import { fieldsOf, keywordsOf, withConjuncts } from "../../../schema/structure.js";
import { nodesOfAllFiles, openIn, type SchemaFiles } from "./schema-files.js";

/** A definition that the project needs, and the reason to give the author. */
export interface Needed {
  name: string;
  value: JsonObject;
  reason: string;
}

/** Pydantic writes a model twice if what it accepts differs from what it writes. */
const PYDANTIC_MODE = /-(?:Input|Output)$/;

/**
 * A project finds messages, results and settings by their names among the root's definitions. This
 * adds the names that are missing, and changes nothing that the schema has.
 */
export function completeMessages(files: SchemaFiles): Needed[] {
  return [neededMessages, neededResults].flatMap((step) => addNeeded(files, step));
}

/** In a spec, only their names or an example make settings. */
export function completeSettings(files: SchemaFiles, isSpec: boolean): Needed[] {
  return addNeeded(files, (schema) => {
    const candidates = isSpec ? [] : findSettings(schema);
    return PEERS.flatMap((peer) => neededSettings(schema, peer, candidates));
  });
}

function addNeeded(files: SchemaFiles, find: (schema: ExtensionSchema) => Needed[]): Needed[] {
  const schema = readSchema(openIn(files));
  const needed = find(schema);
  for (const { name, value } of needed) {
    files.set(schemaPath(), addDefinition(openIn(files).text, schema.graph, name, value));
  }
  return needed;
}

/** `ShelvesList` for `com.example/shelves/list`. */
export function stemFor(method: string): string {
  const own = method.replace(/(^|\/)notifications\//, "$1").replace(/^[^/]*\.[^/]*\//, "");
  return pascalCase(own).replace(/^(?!\p{L})/u, "Method");
}

export function freeName(stem: string, suffix: string, isTaken: (name: string) => boolean): string {
  let name = stem + suffix;
  for (let count = 2; isTaken(name); count++) name = `${stem}${count}${suffix}`;
  return name;
}

/** Messages at the root, in a union, in nested definitions or in another file. */
function neededMessages({ graph, messages }: ExtensionSchema): Needed[] {
  const listed = listedIn(graph);
  const needed = new Map<string, Needed>();
  const isTaken = (name: string) =>
    graph.definitions.has(name) || [...needed.values()].some((other) => other.name === name);
  for (const node of allNodesOf(graph)) {
    const method = methodOf(node);
    if (!method || needed.has(method) || isCoreMethod(method)) continue;
    const known = messages.get(method);
    if (known && !(known.node === node && PYDANTIC_MODE.test(known.name))) continue;
    const written =
      withConjuncts([node]).slice(0, 2).map(nameOf).find(Boolean) ??
      listed.find((member) => member.node === node)?.name ??
      "";
    const [, stem = "", suffix] = /^(.*?)(Request|Notification)?$/.exec(pascalCase(written)) ?? [];
    if (!suffix && !method.includes("/")) continue;
    const kind = suffix ?? (isNotificationMethod(method) ? "Notification" : "Request");
    const name = freeName((suffix && stem) || stemFor(method), kind, isTaken);
    needed.set(method, referTo(name, node));
  }
  return [...needed.values()];
}

function neededResults(schema: ExtensionSchema): Needed[] {
  const lacking = ownMessagesOf(schema).filter(({ kind, result }) => kind === "request" && !result);
  const named = lacking.length > 0 ? namedNodesOf(schema) : [];
  const wordsOf = (name: string) => splitWords(name).filter((word) => word !== "schema");
  return lacking.map(({ stem, method }) => {
    const name = `${stem}Result`;
    const words = wordsOf(stem).filter((word) => word !== "request");
    const [found] = ["result", "response", "result,response"].flatMap((ending) =>
      named.filter((other) => wordsOf(other.name).join() === [...words, ending].join()),
    );
    if (!found) {
      const value = { $comment: `TODO(author): define the result of ${method}.`, type: "object" };
      return { name, value, reason: `any object, because no result of ${method} was found` };
    }
    const fields = fieldsOf(withConjuncts([found.node]));
    const isEnvelope = fields.has("jsonrpc") || fields.has("id") || fields.size === 1;
    return referTo(name, (isEnvelope && fields.get("result")?.[0]) || found.node);
  });
}

function neededSettings(schema: ExtensionSchema, peer: Peer, candidates: Definition[]): Needed[] {
  if (settingsOf(schema, peer).length > 0) return [];
  const name = settingsNameOf(peer);
  const own = candidates.filter((candidate) => sideNamedIn(candidate.name) === peer);
  const [only, ...others] =
    own.length > 0 ? own : candidates.filter((candidate) => !sideNamedIn(candidate.name));
  if (only && others.length === 0) {
    const reference = referTo(name, only.node);
    // `add` and `bump` put members here, which draft-07 would ignore beside a `$ref`.
    return [{ ...reference, value: { allOf: [reference.value] } }];
  }
  const description = `What a ${peer} declares under the extension's identifier.`;
  const reason = only
    ? `empty, because it could be any of ${[only, ...others].map((each) => each.name).join(", ")}`
    : `empty, because no settings of a ${peer} were found`;
  return [{ name, value: { description, type: "object", properties: {} }, reason }];
}

/** What is named as settings and is part of nothing else, or else a root that is a plain object. */
function findSettings(schema: ExtensionSchema): Definition[] {
  const { root, definitions } = schema.graph;
  const inRoot = withConjuncts([root]);
  const others = [...definitions.values()].filter((node) => !inRoot.includes(node));
  const embedded = new Set([...reachableFrom(others)].map(({ sub }) => sub.$ref));
  const rootFields = fieldsOf(inRoot);
  // Generators need one type that lists all the others.
  const isIndex = withConjuncts([...rootFields.values()].flat()).some(
    (node) => methodOf(node) ?? soundsSentWhole(nameOf(node) ?? ""),
  );
  if (rootFields.size > 0 && !rootFields.has("method") && !isIndex) {
    return [{ name: inRoot.map(nameOf).find(Boolean) ?? "", node: root }];
  }
  return namedNodesOf(schema).filter(({ name, node }) => {
    const fields = [...fieldsOf(withConjuncts([node])).keys()];
    const isCore = fields.filter((field) => CORE_CAPABILITIES.has(field)).length > 2;
    const isUsed = node.file === root.file ? !embedded.has(node) : schema.graph.targets.has(node);
    return /(?:Settings|Capability|Capabilities)$/.test(pascalCase(name)) && isUsed && !isCore;
  });
}

/** The definitions of all the schema's files, and each other file as a whole. */
function namedNodesOf({ graph }: ExtensionSchema): Definition[] {
  const named = nodesOfAllFiles(graph).flatMap((node) => {
    const name = node === graph.root ? undefined : nameOf(node);
    // Peers are held to what a model accepts.
    return name && !node.pointer.endsWith("-Output") ? { name, node } : [];
  });
  return [...named, ...listedIn(graph)];
}

/** The members of an index have no name but that of their field. */
function listedIn({ root }: Schema): Definition[] {
  return [...fieldsOf(withConjuncts([root]))].flatMap(([name, [node]]) =>
    node && !node.sub.$ref ? { name, node } : [],
  );
}

/** Its key among some definitions or, for a whole file, its title or name. */
function nameOf(node: SchemaNode): string | undefined {
  const steps = splitPointer(node.pointer);
  if (steps.length > 0) {
    const isDefinition = ["$defs", "definitions"].includes(steps.at(-2) ?? "");
    return isDefinition ? steps.at(-1)?.replace(PYDANTIC_MODE, "") : undefined;
  }
  const { title } = keywordsOf(node);
  if (typeof title === "string") return title;
  const { name } = node.file.source;
  return name === schemaPath() ? undefined : posix.basename(name).replace(/\..*/, "");
}

function referTo(name: string, { file, pointer }: SchemaNode): Needed {
  const { name: path } = file.source;
  const address = path === schemaPath() ? "" : posix.relative(posix.dirname(schemaPath()), path);
  const $ref = `${encodeURI(address)}#${encodeURI(pointer).replaceAll("#", "%23")}`;
  return { name, value: { $ref }, reason: `a reference to ${$ref}` };
}
