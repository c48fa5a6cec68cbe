import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import * as tasks from "@modelcontextprotocol/core/ext/tasks";
import { build } from "esbuild";
import { z } from "zod";
import { isJsonObject, type JsonObject, type JsonValue } from "../src/base/json.js";
import { coreShapesPath, SHAPE_PREFIX, type StoredShapes } from "../src/extension/core-shapes.js";
import { eraOf } from "../src/mcp/revisions.js";
import {
  ERROR_SHAPES,
  SHAPE_DIFFERENCES,
  SHAPE_REVISIONS,
  type ShapeRevision,
} from "../src/mcp/shape-differences.js";

const SDK_ENTRY = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server"));

type Shapes = Record<string, JsonObject>;

/** Writes the shapes of MCP's messages in each revision, derived from the official SDK's schemas. */
export async function writeCoreShapes(): Promise<void> {
  const sdk = await importWireSchemas();
  const byEra = { legacy: sdk.buildSchemas2025(), modern: { ...tasks, ...sdk.buildSchemas2026() } };
  for (const revision of SHAPE_REVISIONS) {
    const shapes = convert(eraOf(revision) === "modern" ? byEra.modern : byEra.legacy);
    applyDifferences(shapes, revision);
    if (eraOf(revision) === "modern") addErrors(shapes);
    mkdirSync(dirname(coreShapesPath(revision)), { recursive: true });
    writeFileSync(coreShapesPath(revision), JSON.stringify(indexByMethod(shapes)));
  }
}

/** The SDK exports only schemas that accept every revision. Those of each era are internal. */
async function importWireSchemas(): Promise<
  Record<"buildSchemas2025" | "buildSchemas2026", () => object>
> {
  const resolveDir = dirname(SDK_ENTRY);
  const chunk = readdirSync(resolveDir)
    .filter((name) => name.endsWith(".mjs"))
    .map((name) => readFileSync(join(resolveDir, name), "utf8"))
    .find((text) => text.includes("function buildSchemas2026("));
  if (!chunk) throw new Error("The SDK no longer has `buildSchemas2026`.");
  const contents = chunk.replace(/^export \{.*/m, "export { buildSchemas2025, buildSchemas2026 };");
  const { outputFiles } = await build({
    stdin: { contents, resolveDir },
    bundle: true,
    format: "esm",
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0]?.text ?? "")}`);
}

function convert(schemas: object): Shapes {
  const registry = z.registry<{ id: string }>();
  for (const [name, schema] of Object.entries(schemas)) {
    if (!name.endsWith("Schema") || registry.has(schema)) continue;
    registry.add(schema, { id: name.replace(/(?:2026)?Schema$/, "") });
  }
  const converted = z.toJSONSchema(registry, { io: "input", uri: (id) => SHAPE_PREFIX + id });
  return JSON.parse(JSON.stringify(converted.schemas, withoutNoise));
}

/** Leaves out annotations, and what only the SDK asks. A closed object would refuse an extension's members. */
function withoutNoise(key: string, value: JsonValue): JsonValue | undefined {
  const isNoise =
    (/^(?:\$schema|\$id|id|description|pattern|format)$/.test(key) && typeof value === "string") ||
    (key === "additionalProperties" && /^(?:false|\{\})$/.test(JSON.stringify(value))) ||
    key === "propertyNames" ||
    key === "applyDefaults" ||
    (typeof value === "number" && Math.abs(value) === Number.MAX_SAFE_INTEGER);
  return isNoise ? undefined : value;
}

function applyDifferences(shapes: Shapes, revision: ShapeRevision): void {
  const absent = new Set<JsonValue | undefined>();
  for (const { revisions, of, isAbsent, requires, members } of SHAPE_DIFFERENCES) {
    if (!revisions.includes(revision)) continue;
    const matches = Object.entries(shapes).filter(([name]) => of.test(name));
    if (matches.length === 0) throw new Error(`The SDK has no schema that matches ${of}.`);
    for (const [name, shape] of matches) {
      if (isAbsent) absent.add(SHAPE_PREFIX + name);
      if (isAbsent) delete shapes[name];
      if (requires)
        shape.required = [...new Set([(shape.required ?? []) as string[], requires].flat())];
      if (members) shape.properties = { ...(shape.properties as JsonObject), ...members };
    }
  }
  const isPresent = (value: JsonValue) => !isJsonObject(value) || !absent.has(value.$ref);
  const prune = (_key: string, value: JsonValue) =>
    Array.isArray(value) ? value.filter(isPresent) : isPresent(value) ? value : undefined;
  Object.assign(shapes, JSON.parse(JSON.stringify(shapes, prune)));
}

function addErrors(shapes: Shapes): void {
  const objectWith = (properties: JsonObject) => ({
    type: "object",
    properties,
    required: Object.keys(properties),
  });
  for (const { name, data } of ERROR_SHAPES) shapes[name] = objectWith({ data: objectWith(data) });
}

/** Keeps only the shapes that a message can reach. */
function indexByMethod(shapes: Shapes): StoredShapes {
  const methods: StoredShapes["methods"] = {};
  for (const [name, shape] of Object.entries(shapes)) {
    const { jsonrpc: _version, id: _id, ...members } = (shape.properties ?? {}) as Shapes;
    const method = members.method?.const;
    if (typeof method !== "string") continue;
    shape.properties = members;
    shape.required = (shape.required as string[]).filter((member) => member in members);
    const stem = name.replace(/Request$/, "");
    const result = [`${stem}ResultWithTools`, `${stem}Result`, "Result"].find(
      (each) => each in shapes,
    );
    methods[method] = name.endsWith("Request") ? { message: name, result } : { message: name };
  }
  const used = new Set(Object.values(methods).flatMap((names) => Object.values(names)));
  for (const name of [
    "InputRequiredResult",
    "CreateTaskResult",
    ...ERROR_SHAPES.map((error) => error.name),
  ])
    if (name in shapes) used.add(name);
  const reference = new RegExp(`(?<="${SHAPE_PREFIX})\\w+`, "g");
  for (const name of used) {
    for (const other of JSON.stringify(shapes[name]).match(reference) ?? []) used.add(other);
  }
  return {
    methods,
    shapes: Object.fromEntries(Object.entries(shapes).filter(([name]) => used.has(name))),
  };
}
