import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isJsonObject, type JsonObject, type JsonValue } from "../base/json.js";
import { packageRoot } from "../base/package-info.js";
import type { Revision } from "../mcp/revisions/revision.js";
import { loadSchema } from "../schema/load/load.js";
import type { Schema, SchemaNode } from "../schema/load/node.js";
import type { Definition } from "./schema.js";

/**
 * The shapes of MCP's own messages, for `createValidator`. They include the Tasks extension where a
 * revision has it. All objects are open, and a message is described without its `jsonrpc` and `id`.
 */

/** Not `$defs`: the loader reads those at once, and these only when they are asked for. */
export const SHAPE_PREFIX = "#/shapes/";

/** What the build writes for one revision. */
export type StoredShapes = {
  methods: Record<string, { message: string; result?: string }>;
  shapes: Record<string, JsonObject>;
};

const loaded = new Map<string, StoredShapes & { graph: Schema }>();

export function coreShapesPath({ date, readAs = date }: Revision): string {
  return join(packageRoot, "dist/core-shapes", `${readAs}.json`);
}

/** Whether the core protocol has a member of that name, so that a text may mean that one by it. */
export function isCoreWord(name: string, revision: Revision): boolean {
  return readFileSync(coreShapesPath(revision), "utf8").includes(`${JSON.stringify(name)}:{`);
}

/** The shape of a request or notification. Undefined if the revision has no such method. */
export function coreMessageShape(revision: Revision, method: string): Definition | undefined {
  return coreShape(revision, namesOf(revision, method)?.message);
}

/**
 * The shape that `result` must have, which is not the method's usual one if it asks for input or
 * is a task. Undefined for an extension's own method or `resultType`.
 */
export function coreResultShape(
  revision: Revision,
  method: string | undefined,
  result: JsonValue,
): Definition | undefined {
  const { resultType = "complete", task } = isJsonObject(result) ? result : ({} as JsonObject);
  const usual = method === undefined ? undefined : namesOf(revision, method)?.result;
  const { resultTypes } = revision;
  if (!resultTypes) {
    const asTask = usual && task !== undefined && coreShape(revision, "CreateTaskResult");
    return asTask || coreShape(revision, usual);
  }
  if (typeof resultType !== "string") return coreShape(revision, usual);
  if (!Object.hasOwn(resultTypes, resultType)) return undefined;
  return coreShape(revision, resultTypes[resultType] ?? usual);
}

/** By its name in MCP's schema, such as `Tool`. */
export function coreShape(revision: Revision, name: string | undefined): Definition | undefined {
  if (name === undefined || !Object.hasOwn(load(revision).shapes, name)) return undefined;
  const node = load(revision).graph.nodeAt(SHAPE_PREFIX.slice(1) + name);
  return node && { name, node };
}

export function isCoreShape({ file }: SchemaNode): boolean {
  return [...loaded.values()].some(({ graph }) => graph.root.file === file);
}

function namesOf(revision: Revision, method: string) {
  const { methods } = load(revision);
  return Object.hasOwn(methods, method) ? methods[method] : undefined;
}

function load(revision: Revision) {
  let entry = loaded.get(revision.date);
  if (!entry) {
    const text = readFileSync(coreShapesPath(revision), "utf8");
    const value: StoredShapes = JSON.parse(text);
    const json = { value, inexact: new Map(), locate: () => ({ line: 1, column: 1 }) };
    entry = { ...value, graph: loadSchema({ name: `MCP ${revision.date}`, text }, json) };
    loaded.set(revision.date, entry);
  }
  return entry;
}
