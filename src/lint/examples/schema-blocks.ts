import type { JsonValue } from "../../base/json.js";
import { splitPointer } from "../../base/json-pointer.js";
import { isBinding } from "../../extension/document/binding.js";
import type { Example } from "../../extension/document/examples.js";
import {
  flatten,
  isGapInSchema,
  type JsonNode,
  memberAt,
  membersOf,
  stringOf,
} from "../../extension/document/json-node.js";
import { type ExtensionSchema, schemaOf } from "../../extension/schema.js";
import { loadSchema } from "../../schema/load/load.js";
import type { SchemaFault } from "../../schema/load/node.js";
import type { Spec } from "../spec.js";

/** A JSON Schema in a code block. */
export interface SchemaBlock {
  node: JsonNode;
  example: Example;
  schema: ExtensionSchema;
  /** Whether it is a tool's or a form's, within a message, and so describes no part of the extension. */
  isEmbedded: boolean;
  offsetOf(pointer: string): number;
}

const EMBEDDED = /^(?:input|output|requested)Schema$/;
const blocksBySpec = new WeakMap<Spec, SchemaBlock[]>();

export function schemaBlocksOf(spec: Spec): SchemaBlock[] {
  const blocks = blocksBySpec.get(spec) ?? readSchemaBlocks(spec);
  blocksBySpec.set(spec, blocks);
  return blocks;
}

function readSchemaBlocks(spec: Spec): SchemaBlock[] {
  const examples = spec.examples.filter((example) => example.isJson && isBinding(example));
  const blocks = examples.flatMap((example) =>
    example.values.flatMap((value) => {
      if (isSchema(value)) return readBlock(value, example, "root");
      const members = membersOf(value);
      const isNamed = members.every((member) => /^[A-Z]/.test(member.key.name));
      if (isNamed && members.some(isSchema)) return readBlock(value, example, "definitions");
      return flatten(value)
        .filter(
          ({ key, type, parent }) =>
            type === "object" &&
            EMBEDDED.test(key?.name ?? "") &&
            parent?.key?.name !== "properties",
        )
        .map((node) => readBlock(node, example, "embedded"));
    }),
  );
  const defined = new Set(blocks.flatMap(({ schema }) => [...schema.graph.definitions.keys()]));
  for (const { node, schema } of blocks) {
    const definitions = memberAt(node, "$defs") ?? memberAt(node, "definitions");
    const isWhole =
      (definitions ?? memberAt(node, "$schema")) && !definitions?.isAbridged && !node.isAbridged;
    // A reference may lead to another block or file, or to what an excerpt leaves out.
    const isCertain = ({ kind, pointer }: SchemaFault) => {
      if (kind === "invalid" && pointer.endsWith("/$schema")) return false;
      if (kind !== "unresolved" && kind !== "remote") return true;
      const target = stringOf(nodeAt(node, pointer)) ?? "";
      return isWhole && target.startsWith("#") && !defined.has(target.split("/").at(-1) ?? "");
    };
    schema.graph.faults = schema.graph.faults.filter(isCertain);
  }
  return blocks;
}

function isSchema(node: JsonNode): boolean {
  const hasObject = (name: string) => memberAt(node, name)?.type === "object";
  const dialect = stringOf(memberAt(node, "$schema"));
  if (dialect !== undefined) return dialect.includes("json-schema.org");
  return (
    hasObject("$defs") || (hasObject("properties") && stringOf(memberAt(node, "type")) === "object")
  );
}

function readBlock(
  node: JsonNode,
  example: Example,
  kind: "root" | "definitions" | "embedded",
): SchemaBlock {
  const written = withoutGaps(node);
  const value = kind === "definitions" ? { $defs: written } : written;
  const json = { value, inexact: new Map(), locate: () => ({ line: 1, column: 1 }) };
  const schema = schemaOf(loadSchema({ name: "", text: "" }, json));
  const offsetOf = (pointer: string) => {
    const found = nodeAt(node, kind === "definitions" ? pointer.replace("/$defs", "") : pointer);
    return found.key?.start ?? found.start;
  };
  return { node, example, schema, isEmbedded: kind === "embedded", offsetOf };
}

function nodeAt(root: JsonNode, pointer: string): JsonNode {
  return splitPointer(pointer).reduce(
    (node, key) =>
      (node.type === "array" ? node.children[Number(key)] : memberAt(node, key)) ?? node,
    root,
  );
}

/** A keyword that is not written out asserts nothing. */
function withoutGaps(node: JsonNode): JsonValue {
  if (node.type === "array") return node.children.map(withoutGaps);
  if (node.type !== "object") return node.value ?? null;
  const holdsSchemas = /^(?:properties|\$defs|definitions)$/.test(node.key?.name ?? "");
  const isOpen = (member: JsonNode) =>
    isGapInSchema(member) ||
    (member.type === "array" && (member.isAbridged || member.children.some(isGapInSchema)));
  // These two speak of all the properties, and some are left out.
  const needsAll = ({ key }: JsonNode) =>
    memberAt(node, "properties")?.isAbridged &&
    /^(?:required|additionalProperties)$/.test(key?.name ?? "");
  return Object.fromEntries(
    membersOf(node).flatMap((member): Array<[string, JsonValue]> => {
      if (isOpen(member) || needsAll(member)) return holdsSchemas ? [[member.key.name, true]] : [];
      return [[member.key.name, withoutGaps(member)]];
    }),
  );
}
