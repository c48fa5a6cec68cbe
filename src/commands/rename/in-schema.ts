import { decodeFragment } from "../../base/decode-fragment.js";
import type { Edits } from "../../base/edits.js";
import { groupBy } from "../../base/group-by.js";
import { appendPointer, splitPointer } from "../../base/json-pointer.js";
import { type JsonTree, parseJsonTree, subtreeAt } from "../../base/json-tree.js";
import { applyTextEdits, type TextEdit } from "../../base/text-edits.js";
import {
  findInCodeSpans,
  findUnique,
  findWords,
  isCompound,
  type NameChange,
  type Renaming,
  shift,
} from "../../emit/renaming.js";
import { pathTo } from "../../emit/schema-edit.js";
import { ATTACHMENT_FORMS, ERROR_KEYWORD } from "../../extension/declarations.js";
import { renameInDefaultDescription } from "../../migrations/format-2/default-descriptions.js";
import { allNodesOf, type Schema, type SchemaNode } from "../../schema/load/node.js";
import { keywordsOf } from "../../schema/structure.js";
import { findKeys, toJsonNode } from "./value-keys.js";

/** A definition or a property that gets another name, which is the last step of its pointer. */
interface MovedNode {
  node: SchemaNode;
  to: string;
}

/** Renames in every file of the schema. `isClear`: nothing else has the old name. */
export function renameInSchema(
  edits: Edits,
  graph: Schema,
  renaming: Renaming,
  isClear: boolean,
): void {
  const { name, definitions, owners, unique } = renaming;
  const moved = [
    ...definitions.map(({ from, to }) => ({ node: graph.definitions.get(from), to })),
    ...[...owners].map(({ sub }) => ({ node: sub.properties?.get(name.from), to: name.to })),
  ].filter((each): each is MovedNode => each.node !== undefined);

  for (const [file, nodes] of groupBy(allNodesOf(graph), ({ file }) => file)) {
    const { name: path, text } = file.source;
    const root = parseJsonTree(text);
    const found = nodes.flatMap((node) => {
      const written = root && subtreeAt(root, pathTo(node));
      if (!written) return [];
      const at = (...steps: string[]) => subtreeAt(written, steps);
      const own = moved.find((each) => each.node === node);
      return [
        ...(own ? setString(written.parent?.children?.[0], own.to) : []),
        ...setString(at("$ref"), followReference(node, moved)),
        ...(owners.has(node) ? findInLists(written, name) : []),
        ...samplesIn(written).flatMap((sample) => findKeys(toJsonNode(sample), [node], renaming)),
        ...(node === renaming.feature?.definition.node ? findInDeclaration(written, renaming) : []),
        ...["description", "title", "$comment"].flatMap((keyword) =>
          findInWords(text, at(keyword), renaming, { isClear, isOwn: own !== undefined }),
        ),
      ];
    });
    const edited = applyTextEdits(text, [...found, ...findUnique(text, unique)]);
    if (edited !== text) edits.write(path, edited);
  }
}

function setString(node: JsonTree | undefined, value: string | undefined): TextEdit[] {
  if (!node || value === undefined) return [];
  return [{ start: node.offset, end: node.offset + node.length, text: JSON.stringify(value) }];
}

/** The new `$ref`, if it leads to or into something that moves. */
function followReference(node: SchemaNode, moved: readonly MovedNode[]): string | undefined {
  const target = node.sub.$ref;
  const [address, fragment = ""] = String(keywordsOf(node).$ref).split("#");
  if (!target || !decodeFragment(fragment).startsWith("/")) return undefined;
  const steps = fragment.split("/");
  // Below an `$id`, the fragment is only the end of the target's pointer.
  const missing = splitPointer(target.pointer).length - (steps.length - 1);
  for (const { node: each, to } of moved) {
    const index = splitPointer(each.pointer).length - missing;
    const isOnTheWay =
      each.file === target.file && `${target.pointer}/`.startsWith(`${each.pointer}/`);
    if (isOnTheWay && index > 0) steps[index] = encodeURI(appendPointer("", to).slice(1));
  }
  return steps.join("/") === fragment ? undefined : `${address}#${steps.join("/")}`;
}

/** The keywords beside `properties` that name a property. */
function findInLists(schema: JsonTree, { from, to }: NameChange): TextEdit[] {
  const childrenOf = (keyword: string) => subtreeAt(schema, [keyword])?.children ?? [];
  const dependents = ["dependentRequired", "dependentSchemas", "dependencies"]
    .flatMap(childrenOf)
    .flatMap(({ children: [key, value] = [] }) => [key, ...(value?.children ?? [])]);
  return [...childrenOf("required"), ...dependents].flatMap((each) =>
    each?.value === from ? setString(each, to) : [],
  );
}

function samplesIn(schema: JsonTree): JsonTree[] {
  const at = (keyword: string) => subtreeAt(schema, [keyword]);
  return [
    ...["default", "const"].flatMap((keyword) => at(keyword) ?? []),
    ...["examples", "enum"].flatMap((keyword) => at(keyword)?.children ?? []),
  ];
}

/** The key of an attachment, or the message of an error. */
function findInDeclaration(schema: JsonTree, { feature, wire }: Renaming): TextEdit[] {
  if (!wire) return [];
  if (feature?.kind === "error") {
    return setString(subtreeAt(schema, [ERROR_KEYWORD, "message"]), wire.to);
  }
  if (feature?.kind !== "meta" && feature?.kind !== "member") {
    return setString(subtreeAt(schema, ["properties", "method", "const"]), wire.to);
  }
  const { keyword, keyMember } = ATTACHMENT_FORMS[feature.kind];
  const key = subtreeAt(schema, [keyword, keyMember]);
  const first = subtreeAt(schema, [keyword])?.children?.[0];
  if (key || !first) return setString(key, wire.to);
  const text = `"${keyMember}": ${JSON.stringify(wire.to)}, `;
  return [{ start: first.offset, end: first.offset, text }];
}

/** In its own description, even a bare name means the thing that is described. */
function findInWords(
  text: string,
  node: JsonTree | undefined,
  { name, definitions, wire, feature }: Renaming,
  { isClear, isOwn }: { isClear: boolean; isOwn: boolean },
): TextEdit[] {
  if (typeof node?.value !== "string") return [];
  const written = text.slice(node.offset, node.offset + node.length);
  const repeated = isOwn ? renameInDefaultDescription(node.value, name) : undefined;
  if (repeated) return setString(node, repeated);
  const quoted = (message: string) => JSON.stringify(`"${message}"`).slice(1, -1);
  const bare = [
    ...definitions.filter(({ from }) => isCompound(from) || node.value === from),
    ...(isOwn && isCompound(name.from) ? [name] : []),
    ...(isOwn && wire && feature?.kind === "error"
      ? [{ from: quoted(wire.from), to: quoted(wire.to) }]
      : []),
  ];
  const inSpans = [...definitions, ...(isClear ? [name] : [])];
  return [
    ...findWords(written, bare),
    ...inSpans.flatMap((change) => findInCodeSpans(written, change)),
  ].map((edit) => shift(edit, node.offset));
}
