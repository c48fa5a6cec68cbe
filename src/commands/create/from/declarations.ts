import { isDeepStrictEqual } from "node:util";
import { pascalCase } from "../../../base/casing.js";
import { refusalOf } from "../../../base/errors.js";
import { isJsonObject, type JsonObject, type JsonValue, printJson } from "../../../base/json.js";
import { appendPointer } from "../../../base/json-pointer.js";
import {
  flatten,
  isGapInSchema,
  memberAt,
  stringOf,
  toJson,
} from "../../../extension/document/json-node.js";
import { isDiscussion } from "../../../extension/prose/sections.js";
import { declarationFaultsOf, isFatal, schemaOf } from "../../../extension/schema.js";
import type { SpecFile } from "../../../extension/spec.js";
import {
  listTypeScriptBlocks,
  readTypeScriptBlocks,
} from "../../../extension/typescript-blocks.js";
import { schemaPath } from "../../../project/layout.js";
import { findUncheckable } from "../../../schema/bundle.js";
import { loadSchema } from "../../../schema/load/load.js";
import { reachableFrom } from "../../../schema/load/node.js";
import { refuseRetiredCode } from "../../add/kinds/error.js";
import { freeName } from "./complete-schema.js";
import { placeIn } from "./examples.js";
import { restoreDigits } from "./long-numbers.js";
import { isOwnMethod } from "./messages.js";
import { listUnread, placeOfEntity, type SchemaFiles } from "./schema-files.js";
import type { Survey } from "./survey.js";

type Definitions = Map<string, JsonObject>;

/** A schema of what the spec's TypeScript and JSON Schema blocks declare. */
export function takeDeclarations(spec: SpecFile, survey: Survey): SchemaFiles {
  const definitions: Definitions = new Map();
  takeTypeScript(spec, survey, definitions);
  takeJsonSchemas(spec, survey, definitions);
  const code = spec.document.fences.map(({ text }) => text);
  return new Map([[schemaPath(), restoreDigits(printSchema(definitions), code, spec.name)]]);
}

function printSchema(definitions: Definitions): string {
  const $schema = "https://json-schema.org/draft/2020-12/schema";
  return `${printJson({ $schema, $defs: Object.fromEntries(definitions) })}\n`;
}

/** Takes the types of the TypeScript blocks, without those that only sample code has. */
function takeTypeScript(spec: SpecFile, survey: Survey, taken: Definitions): void {
  const graph = readTypeScriptBlocks(listTypeScriptBlocks([spec]));
  const messages = [...schemaOf(graph).messages.values()];
  const roots = [...graph.definitions].filter(([name]) => {
    const message = messages.find((each) => each.name === name || each.result?.name === name);
    if (message) return isOwnMethod(message.method, survey);
    const isExported = graph.entities.get(name)?.parts.some((part) => part.isExported);
    return isExported && !name.startsWith("ObjectWith");
  });
  const used = reachableFrom(roots.map(([, node]) => node));
  for (const [name, node] of graph.definitions) {
    if (!used.has(node) || !isJsonObject(node.raw)) {
      const method = messages.find((each) => each.name === name)?.method;
      const what = `the declaration of ${method}: that method is not the extension's.`;
      if (method) survey.unused.push({ ...placeOfEntity(graph, name), what });
      continue;
    }
    const isNamed = spec.document.text.includes(name);
    taken.set(name, isNamed ? node.raw : withoutSampleValues(node.raw));
    survey.places.set(name, placeOfEntity(graph, name));
  }
  const kept = JSON.stringify([...taken.values()]);
  const undeclared = graph.undeclared.filter(({ text }) =>
    kept.includes(`"x-typescript":"${text}`),
  );
  survey.unused.push(...listUnread({ undeclared, unread: graph.unread }));
}

/** An object without a name is half an example, so a lone string in it need not be the only one. */
function withoutSampleValues(definition: JsonObject): JsonObject {
  const loosened = JSON.parse(JSON.stringify(definition), (key, member) =>
    key !== "method" && !/^\d+$/.test(key) && typeof member?.const === "string"
      ? { ...member, type: "string", const: undefined, examples: [member.const] }
      : member,
  );
  return { $comment: "From an object of the spec that is partly an example.", ...loosened };
}

/** Takes each JSON block that is a schema: its definitions, and itself under its title or heading. */
function takeJsonSchemas(spec: SpecFile, survey: Survey, taken: Definitions): void {
  const skip = (offset: number, what: string) =>
    survey.unused.push({ ...placeIn(spec, offset), what });
  const blocks = spec.examples
    .filter(({ isJson, fence }) => isJson && !isDiscussion(fence.section))
    .flatMap(({ fence, values }) =>
      values
        .filter(
          (node) =>
            stringOf(memberAt(node, "$schema"))?.includes("//json-schema.org/") ||
            (memberAt(node, "$defs") ?? memberAt(node, "definitions"))?.type === "object" ||
            (stringOf(memberAt(node, "type")) === "object" && memberAt(node, "properties")),
        )
        .map((node) => ({ fence, node })),
    );

  const offsets = new Map<string, number>();
  for (const { fence, node } of blocks) {
    if (flatten(node).some((part) => part.isAbridged || isGapInSchema(part))) {
      skip(node.start, "a JSON Schema with parts left out.");
      continue;
    }
    const { $schema: _dialect, $id: _id, ...whole } = toJson(node) as JsonObject;
    const title = typeof whole.title === "string" ? whole.title : fence.section.title;
    const stem = pascalCase(title.replace(/^[\d. ]+| schema$/gi, "")) || "Schema";
    const name = freeName(stem, "", (other) => taken.has(other));
    const { $defs, definitions, ...root } = moveReferences(whole, name) as JsonObject;
    const members = [$defs, definitions].filter(isJsonObject).flatMap(Object.entries<JsonValue>);
    if (root.properties ?? root.type ?? root.allOf) members.unshift([name, root]);
    for (const [key, value] of members) {
      if (!isJsonObject(value)) continue;
      if (!taken.has(key)) {
        taken.set(key, value);
        offsets.set(key, node.start);
        survey.places.set(key, placeIn(spec, node.start));
      } else if (!isDeepStrictEqual(taken.get(key), value)) {
        skip(node.start, `another declaration of ${key}.`);
      }
    }
  }

  // Blocks may refer to each other, so they are checked together.
  const graph = loadSchema({ name: spec.name, text: printSchema(taken) });
  const schema = schemaOf(graph);
  const faults = [...graph.faults.filter(isFatal), ...declarationFaultsOf(schema)];
  for (const [name, offset] of offsets) {
    const node = graph.definitions.get(name);
    const pointer = `${appendPointer("/$defs", name)}/`;
    const error = schema.errors.find(({ definition }) => definition.name === name);
    const problem =
      faults.find((fault) => `${fault.pointer}/`.startsWith(pointer))?.message.text ??
      (node && findUncheckable([node])?.reason) ??
      (error && refusalOf(() => refuseRetiredCode(error.carrier.code)));
    if (!problem) continue;
    skip(offset, `the JSON Schema of ${name}: ${problem}`);
    taken.set(name, { $comment: "TODO(author): the spec's schema could not be read." });
  }
}

/** A block's root becomes the definition `name`, and its definitions go beside that. */
function moveReferences(value: JsonValue, name: string): JsonValue {
  return JSON.parse(JSON.stringify(value), (key, member) => {
    if (key !== "$ref" || typeof member !== "string" || !/^#(?:\/|$)/.test(member)) return member;
    const [, rest] = /^#\/(?:\$defs|definitions)(\/.*)/.exec(member) ?? [];
    return rest ? `#/$defs${rest}` : appendPointer("#/$defs", name) + member.slice(1);
  });
}
