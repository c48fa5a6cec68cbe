import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import * as tasks from "@modelcontextprotocol/core/ext/tasks";
import { build } from "esbuild";
import { z } from "zod";
import { isJsonObject, type JsonObject, type JsonValue } from "../src/base/json.js";
import { coreShapesPath, SHAPE_PREFIX, type StoredShapes } from "../src/extension/core-shapes.js";
import { REVISIONS } from "../src/mcp/revisions/index.js";
import type { Revision, ShapeDifference } from "../src/mcp/revisions/revision.js";

const SDK_ENTRY = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server"));

type Shapes = Record<string, JsonObject>;

/** Writes the shapes of MCP's messages in each revision, derived from the official SDK's schemas. */
export async function writeCoreShapes(): Promise<void> {
  const sdk = await importWireSchemas(REVISIONS.flatMap(({ shapes }) => shapes?.sdkBuilder ?? []));
  for (const revision of REVISIONS) {
    if (!revision.shapes) continue;
    const { sdkBuilder, differences } = revision.shapes;
    const shapes = convert({ ...(revision.hasTasksExtension && tasks), ...sdk[sdkBuilder]?.() });
    applyDifferences(shapes, differences);
    addErrors(shapes, revision);
    mkdirSync(dirname(coreShapesPath(revision)), { recursive: true });
    writeFileSync(coreShapesPath(revision), JSON.stringify(indexByMethod(shapes, revision)));
  }
}

/** The SDK exports only schemas that accept every revision. Those for particular ones are internal. */
async function importWireSchemas(builders: string[]): Promise<Record<string, () => object>> {
  const names = [...new Set(builders)];
  const resolveDir = dirname(SDK_ENTRY);
  const chunk = readdirSync(resolveDir)
    .filter((name) => name.endsWith(".mjs"))
    .map((name) => readFileSync(join(resolveDir, name), "utf8"))
    .find((text) => names.every((name) => text.includes(`function ${name}(`)));
  if (!chunk) throw new Error(`No file of the SDK has all of ${names.join(", ")}.`);
  const contents = chunk.replace(/^export \{.*/m, `export { ${names.join(", ")} };`);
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
    registry.add(schema, { id: name.replace(/(?:\d{4})?Schema$/, "") });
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

function applyDifferences(shapes: Shapes, differences: readonly ShapeDifference[]): void {
  const absent = new Set<JsonValue | undefined>();
  for (const { of, isAbsent, requires, members } of differences) {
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

function addErrors(shapes: Shapes, { errors }: Revision): void {
  const objectWith = (properties: JsonObject) => ({
    type: "object",
    properties,
    required: Object.keys(properties),
  });
  for (const { shape } of errors) {
    if (shape) shapes[shape.name] = objectWith({ data: objectWith(shape.data) });
  }
}

/** Keeps only the shapes that a message can reach. */
function indexByMethod(shapes: Shapes, revision: Revision): StoredShapes {
  const methods: StoredShapes["methods"] = {};
  for (const [name, shape] of Object.entries(shapes)) {
    const { jsonrpc: _version, id: _id, ...members } = (shape.properties ?? {}) as Shapes;
    const method = members.method?.const;
    if (typeof method !== "string" || !revision.methods.has(method)) continue;
    shape.properties = members;
    shape.required = (shape.required as string[]).filter((member) => member in members);
    const stem = name.replace(/Request$/, "");
    const result = [`${stem}ResultWithTools`, `${stem}Result`, "Result"].find(
      (each) => each in shapes,
    );
    methods[method] = name.endsWith("Request") ? { message: name, result } : { message: name };
  }
  const used = new Set(Object.values(methods).flatMap((names) => Object.values(names)));
  const others = [
    ...Object.values(revision.resultTypes ?? {}),
    // Where results have no type, a task is told by its member.
    "CreateTaskResult",
    ...revision.errors.map(({ shape }) => shape?.name),
  ];
  for (const name of others) if (name && name in shapes) used.add(name);
  const reference = new RegExp(`(?<="${SHAPE_PREFIX})\\w+`, "g");
  for (const name of used) {
    for (const other of JSON.stringify(shapes[name]).match(reference) ?? []) used.add(other);
  }
  return {
    methods,
    shapes: Object.fromEntries(Object.entries(shapes).filter(([name]) => used.has(name))),
  };
}
