import { isDeepStrictEqual } from "node:util";
import { pascalCase } from "../../../base/casing.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../../../base/json.js";
import { appendPointer } from "../../../base/json-pointer.js";
import {
  flatten,
  isGapInSchema,
  memberAt,
  stringOf,
  toJson,
} from "../../../extension/document/json-node.js";
import { isDiscussion } from "../../../extension/prose/sections.js";
import { isFatal, schemaOf } from "../../../extension/schema.js";
import {
  listTypeScriptBlocks,
  readTypeScriptBlocks,
} from "../../../extension/typescript-blocks.js";
import { findUncheckable } from "../../../schema/bundle.js";
import { loadSchema } from "../../../schema/load/load.js";
import { reachableFrom } from "../../../schema/load/node.js";
import { freeName } from "./complete-schema.js";
import type { Draft } from "./draft.js";

/** Takes the types of the TypeScript blocks, without those that only sample code has. */
export function draftFromTypeScript(draft: Draft, isOwn: (method: string) => boolean): void {
  const graph = readTypeScriptBlocks(listTypeScriptBlocks([draft.spec]));
  const messages = [...schemaOf(graph).messages.values()];
  const roots = [...graph.definitions].filter(([name]) => {
    const message = messages.find((each) => each.name === name || each.result?.name === name);
    if (message) return isOwn(message.method);
    const isExported = graph.entities.get(name)?.parts.some((part) => part.isExported);
    return isExported && !name.startsWith("ObjectWith");
  });
  const used = reachableFrom(roots.map(([, node]) => node));
  for (const [name, node] of graph.definitions) {
    if (!used.has(node) || !isJsonObject(node.raw)) continue;
    const isNamed = draft.spec.document.text.includes(name);
    draft.definitions.set(name, isNamed ? node.raw : withoutSampleValues(node.raw));
  }
  const kept = JSON.stringify([...draft.definitions.values()]);
  for (const { line, text } of graph.undeclared) {
    if (kept.includes(text)) draft.unread.push({ line, what: `${text}, which is not declared` });
  }
  for (const { line, text } of graph.unread) {
    draft.unread.push({ line, what: `${text.split(/[\r\n]/, 1)[0]}, which has no JSON Schema` });
  }
}

/** An object without a name is half an example, so a lone string in it need not be the only one. */
function withoutSampleValues(definition: JsonObject): JsonObject {
  const loosened = JSON.parse(JSON.stringify(definition), (key, member) =>
    key !== "method" && !/^\d+$/.test(key) && typeof member?.const === "string"
      ? { ...member, type: "string", const: undefined, examples: [member.const] }
      : member,
  );
  return { $comment: "Drafted from an object of the spec that is partly an example.", ...loosened };
}

/** Takes each JSON block that is a schema: its definitions, and itself under its title or heading. */
export function draftFromJsonSchemas(draft: Draft): void {
  const blocks = draft.spec.examples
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
      draft.skip(node.start, "a JSON Schema with parts left out");
      continue;
    }
    const { $schema: _dialect, $id: _id, ...whole } = toJson(node) as JsonObject;
    const title = typeof whole.title === "string" ? whole.title : fence.section.title;
    const stem = pascalCase(title.replace(/^[\d. ]+| schema$/gi, "")) || "Schema";
    const name = freeName(stem, "", (taken) => draft.definitions.has(taken));
    const { $defs, definitions, ...root } = moveReferences(whole, name) as JsonObject;
    const members = [$defs, definitions].filter(isJsonObject).flatMap(Object.entries<JsonValue>);
    if (root.properties ?? root.type ?? root.allOf) members.unshift([name, root]);
    for (const [key, value] of members) {
      if (!isJsonObject(value)) continue;
      if (!draft.definitions.has(key)) {
        draft.definitions.set(key, value);
        offsets.set(key, node.start);
      } else if (!isDeepStrictEqual(draft.definitions.get(key), value)) {
        draft.skip(node.start, `another declaration of ${key}`);
      }
    }
  }

  // Blocks may refer to each other, so they are checked together.
  const graph = loadSchema({ name: draft.spec.name, text: draft.text });
  for (const [name, offset] of offsets) {
    const node = graph.definitions.get(name);
    const pointer = `${appendPointer("/$defs", name)}/`;
    const problem =
      graph.faults.find((fault) => isFatal(fault) && `${fault.pointer}/`.startsWith(pointer))
        ?.message.text ??
      (node && findUncheckable([node])?.reason);
    if (!problem) continue;
    draft.skip(offset, `the JSON Schema of ${name}: ${problem}`);
    draft.definitions.set(name, { $comment: "TODO(author): the spec's schema could not be read." });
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
