import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isJsonObject, type JsonObject, type JsonValue } from "../base/json.js";
import { packageRoot } from "../base/package-info.js";
import { eraOf } from "../mcp/revisions.js";
import type { ShapeRevision } from "../mcp/shape-differences.js";
import { loadSchema } from "../schema/load/load.js";
import type { Schema } from "../schema/load/node.js";
import type { Definition } from "./schema.js";

/**
 * The shapes of MCP's own messages, for `createValidator`. Those of 2026-07-28 include the Tasks
 * extension. All objects are open, and a message is described without its `jsonrpc` and `id`.
 */

/** Not `$defs`: the loader reads those at once, and these only when they are asked for. */
export const SHAPE_PREFIX = "#/shapes/";

/** What the build writes for one revision. */
export type StoredShapes = {
  methods: Record<string, { message: string; result?: string }>;
  shapes: Record<string, JsonObject>;
};

const RESULTS_BY_TYPE = new Map<JsonValue | undefined, string>([
  ["input_required", "InputRequiredResult"],
  ["task", "CreateTaskResult"],
]);

const loaded = new Map<ShapeRevision, StoredShapes & { graph: Schema }>();

export function coreShapesPath(revision: ShapeRevision): string {
  return join(packageRoot, "dist/core-shapes", `${revision}.json`);
}

/** The shape of a request or notification. Undefined if the revision has no such method. */
export function coreMessageShape(revision: ShapeRevision, method: string): Definition | undefined {
  return coreShape(revision, namesOf(revision, method)?.message);
}

/**
 * The shape that `result` must have, which is not the method's usual one if it asks for input or
 * is a task. Undefined for an extension's own method or `resultType`.
 */
export function coreResultShape(
  revision: ShapeRevision,
  method: string | undefined,
  result: JsonValue,
): Definition | undefined {
  const { resultType = "complete", task } = isJsonObject(result) ? result : ({} as JsonObject);
  const usual = method === undefined ? undefined : namesOf(revision, method)?.result;
  if (eraOf(revision) === "legacy") {
    const asTask = usual && task !== undefined && coreShape(revision, "CreateTaskResult");
    return asTask || coreShape(revision, usual);
  }
  const isUsual = resultType === "complete" || typeof resultType !== "string";
  return coreShape(revision, isUsual ? usual : RESULTS_BY_TYPE.get(resultType));
}

/** By its name in MCP's schema, such as `Tool`. */
export function coreShape(
  revision: ShapeRevision,
  name: string | undefined,
): Definition | undefined {
  if (name === undefined || !Object.hasOwn(load(revision).shapes, name)) return undefined;
  const node = load(revision).graph.nodeAt(SHAPE_PREFIX.slice(1) + name);
  return node && { name, node };
}

function namesOf(revision: ShapeRevision, method: string) {
  const { methods } = load(revision);
  return Object.hasOwn(methods, method) ? methods[method] : undefined;
}

function load(revision: ShapeRevision) {
  let entry = loaded.get(revision);
  if (!entry) {
    const text = readFileSync(coreShapesPath(revision), "utf8");
    const value: StoredShapes = JSON.parse(text);
    const json = { value, inexact: new Map(), locate: () => ({ line: 1, column: 1 }) };
    entry = { ...value, graph: loadSchema({ name: `MCP ${revision}`, text }, json) };
    loaded.set(revision, entry);
  }
  return entry;
}
