import { resolveCoreTypes } from "../../extension/core-types.js";
import { flatten } from "../../extension/document/json-node.js";
import { type ExtensionSchema, isFatal, methodOf } from "../../extension/schema.js";
import {
  isSampleCode,
  listTypeScriptBlocks,
  readTypeScriptBlocks,
} from "../../extension/typescript-blocks.js";
import { quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import type { SchemaNode } from "../../schema/load/node.js";
import { keywordsOf } from "../../schema/structure.js";
import type { DeclarationSyntax } from "../../schema/typescript/syntax.js";
import { schemaBlocksOf } from "../examples/schema-blocks.js";
import type { Spec } from "../spec.js";
import { withoutInherited } from "./causes.js";
import { Comparison } from "./compare.js";
import { driftMessages } from "./messages.js";

const SPEC = "the spec";
/** Dots in the place of members, or a comment on a line of its own that stands for them. */
const OMISSION =
  /(?:^|[{;,]|\/\/|\/\*+)[ \t]*(?:\.\.\.|…)|^[ \t]*\/\/.*(?:\.\.\.|…|\b(?:existing|other) (?:fields|members|properties))[ \t]*\r?$/im;

/** A type that a code block declares. */
interface Declared {
  name: string;
  node: SchemaNode;
}

/** The code blocks that share their names. */
interface Blocks {
  declared: Declared[];
  isExcerpt(node: SchemaNode): boolean;
  offsetOf(node: SchemaNode): number;
}

/** Holds each type in the spec's code blocks to the schema's definition of that name or method. */
export function* findBlockDrift(spec: Spec, schema: ExtensionSchema): Iterable<Problem> {
  const { graph } = schema;
  const label = quote(graph.root.file.source.name);
  const uncompared = new Map<string, number>();
  resolveCoreTypes(graph, spec.possibleRevisions);
  for (const { declared, isExcerpt, offsetOf } of [
    ...readTypeScript(spec),
    ...readJsonSchemas(spec),
  ]) {
    const pairs = declared.flatMap(({ name, node }): Array<[string, SchemaNode, SchemaNode]> => {
      const twin = findTwin({ name, node }, schema);
      if (!twin) uncompared.set(name, offsetOf(node));
      return twin ? [[name, node, twin]] : [];
    });
    const lookUp = (name: string) => graph.definitions.get(name);
    const comparison = new Comparison([{ label: SPEC, lookUp, isExcerpt }, { label }], pairs);
    for (const { at, message } of withoutInherited(comparison.drifts)) {
      const hint =
        "Change the one that is wrong. In a block that shows only some members, write `...` for the others.";
      yield { at: offsetOf(at), message: message.withHint(hint) };
    }
    for (const path of comparison.uncompared)
      uncompared.set(path, offsetOf((declared[0] as Declared).node));
  }
  const [at] = uncompared.values();
  if (at === undefined) return;
  const message = driftMessages
    .uncompared([...uncompared.keys()].sort(), { one: SPEC, other: label })
    .withHint(
      "The schema has no type of that name, or one of the two does not spell it out. Compare these yourself.",
    );
  yield { at, message, severity: "info" };
}

function findTwin({ name, node }: Declared, { graph, messages }: ExtensionSchema) {
  const isSame = (keyword: string) =>
    keywordsOf(node)[keyword] !== undefined &&
    keywordsOf(node)[keyword] === keywordsOf(graph.root)[keyword];
  return (
    graph.definitions.get(name) ??
    messages.get(methodOf(node) ?? "")?.node ??
    (node.pointer === "" && ["$id", "title"].some(isSame) ? graph.root : undefined)
  );
}

function readTypeScript(spec: Spec): Blocks[] {
  // An object without a name is half an example. As `.ts`, the nodes are known for TypeScript.
  const blocks = listTypeScriptBlocks([{ name: "blocks.ts", document: spec.document }])
    .filter((block) => !isSampleCode(block))
    .map((block) => ({ ...block, statements: { ...block.statements, objects: [] } }));
  if (blocks.length === 0) return [];
  const graph = readTypeScriptBlocks(blocks);
  resolveCoreTypes(graph, spec.possibleRevisions);
  const excerpts = excerptsAmong(blocks.flatMap(({ statements }) => statements.declarations));
  const lineStarts = [
    0,
    ...[...spec.document.text.matchAll(/\r\n?|\n/g)].map((end) => end.index + end[0].length),
  ];
  return [
    {
      declared: [...graph.definitions].map(([name, node]) => ({ name, node })),
      isExcerpt: ({ file, pointer }) =>
        file === graph.root.file && excerpts.has(pointer.split("/")[2] ?? ""),
      offsetOf({ file, pointer }) {
        const { line, column } = file.json.locate(pointer);
        return (lineStarts[line - 1] ?? 0) + column - 1;
      },
    },
  ];
}

/** The declarations that leave members out, and those that inherit from them. */
function excerptsAmong(declarations: readonly DeclarationSyntax[]): Set<string> {
  const heirs = new Map<string, string[]>();
  const excerpts = new Set<string>();
  for (const { name, type, first } of declarations) {
    const end = type.tokens[type.to - 1];
    if (OMISSION.test(first.snippet.text.slice(first.start, end && end.start + end.text.length))) {
      excerpts.add(name);
    }
    const bases =
      type.kind === "object" ? type.bases : type.kind === "intersection" ? type.members : [];
    for (const base of bases) {
      if (base.kind === "name") heirs.set(base.name, [...(heirs.get(base.name) ?? []), name]);
    }
  }
  for (const name of excerpts) for (const heir of heirs.get(name) ?? []) excerpts.add(heir);
  return excerpts;
}

function readJsonSchemas(spec: Spec): Blocks[] {
  return schemaBlocksOf(spec).flatMap(({ node, schema: { graph }, isEmbedded, offsetOf }) => {
    if (isEmbedded || graph.faults.some(isFatal)) return [];
    const { root, definitions } = graph;
    const { title } = keywordsOf(root);
    const isAbridged = flatten(node).some((part) => part.isAbridged || part.type === "placeholder");
    const declared = [...definitions].map(([name, each]) => ({ name, node: each }));
    if (root.sub.properties) {
      declared.push({
        name: typeof title === "string" ? title : "a JSON Schema without a title",
        node: root,
      });
    }
    return {
      declared,
      isExcerpt: ({ file }) => isAbridged && file === root.file,
      offsetOf: ({ pointer }) => offsetOf(pointer),
    };
  });
}
