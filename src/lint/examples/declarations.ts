import { isCoreShape } from "../../extension/core-shapes.js";
import { resolveCoreTypes } from "../../extension/core-types.js";
import { flatten } from "../../extension/document/json-node.js";
import {
  type Definition,
  type ExtensionSchema,
  isFatal,
  schemaOf,
} from "../../extension/schema.js";
import {
  declaresType,
  listTypeScriptBlocks,
  readTypeScriptBlocks,
} from "../../extension/typescript-blocks.js";
import { isEnvelopeType } from "../../mcp/names.js";
import type { SchemaNode } from "../../schema/load/node.js";
import { keywordsOf } from "../../schema/structure.js";
import type { Spec } from "../spec.js";
import { schemaBlocksOf } from "./schema-blocks.js";

/** What a document declares in its own code blocks, in TypeScript or JSON Schema. */
export interface OwnDeclarations {
  schemas: ExtensionSchema[];
  definitions: Definition[];
  /** The definitions that say they show only some of their members. */
  abridged: Set<SchemaNode>;
}

/** A member's name is looked up in this many definitions at most. */
export const MAX_DEFINITIONS_PER_NAME = 32;
/** Each example is looked up in this many schemas at most. */
const MAX_SCHEMAS = 32;
const LEAVES_OUT =
  /^\s*(?:\/\/|\/?\*+)?\s*(?:\.\.\.|…)|(?:\/\/|\/\*).{0,80}\b(?:existing|omitted|other (?:fields|members|properties))\b/im;

export function readOwnDeclarations(spec: Spec): OwnDeclarations {
  const own: OwnDeclarations = { schemas: [], definitions: [], abridged: new Set() };
  const add = (schema: ExtensionSchema, isAbridged: (name: string) => boolean, root?: string) => {
    const { graph } = schema;
    const namesParts = graph.definitions.size + schema.settings.length > 0;
    if (namesParts && own.schemas.length < MAX_SCHEMAS) own.schemas.push(schema);
    for (const [name, node] of [
      ...graph.definitions,
      ...(root ? [[root, graph.root] as const] : []),
    ]) {
      own.definitions.push({ name, node });
      if (isAbridged(name)) own.abridged.add(node);
    }
  };

  // An object without a name is half an example, so nothing is held to it.
  const blocks = listTypeScriptBlocks([spec])
    .filter(declaresType)
    .map((block) => ({ ...block, statements: { ...block.statements, objects: [] } }));
  if (blocks.length > 0) {
    const abridged = new Set(
      blocks
        .filter(({ text }) => LEAVES_OUT.test(text))
        .flatMap(({ statements }) => statements.declarations.map(({ name }) => name)),
    );
    const graph = readTypeScriptBlocks(blocks);
    resolveCoreTypes(graph, spec.possibleRevisions, { basesOnly: true });
    add(schemaOf(graph), (name) => abridged.has(name));
  }

  for (const { schema, node, isEmbedded } of schemaBlocksOf(spec)) {
    if (isEmbedded || schema.graph.faults.some(isFatal)) continue;
    const { title } = keywordsOf(schema.graph.root);
    const isAbridged = flatten(node).some((part) => part.isAbridged && part !== node);
    add(schema, () => isAbridged, typeof title === "string" ? title : "#");
  }
  return own;
}

/** Whether the schemas mean to name every member, and are no map and not built on an unknown type. */
export function listsAll(parts: readonly SchemaNode[], { abridged }: OwnDeclarations): boolean {
  return parts.every((part) => {
    const { own, sub } = part;
    const isOpaque = own.opaque?.some(({ key }) => !isEnvelopeType(key));
    const hasOthers =
      sub.additionalProperties ?? sub.patternProperties ?? sub.unevaluatedProperties;
    // An extension may add to an object of MCP's own.
    const isCoreObject = isCoreShape(part) && part.pointer !== "";
    return !isOpaque && !isCoreObject && !hasOthers && !abridged.has(part);
  });
}
