import { posix, sep } from "node:path";
import { InputError } from "../../../base/errors.js";
import { printJson } from "../../../base/json.js";
import { setMember } from "../../../base/json-edit.js";
import type { Source } from "../../../base/source.js";
import { refuseMisdeclared, refuseUncheckable } from "../../../emit/refuse-schema.js";
import { pathTo } from "../../../emit/schema-edit.js";
import { readSchema, requireValid } from "../../../extension/schema.js";
import { schemaPath } from "../../../project/layout.js";
import { loadSchema } from "../../../schema/load/load.js";
import { allNodesOf, type Schema, type SchemaNode } from "../../../schema/load/node.js";
import { keywordsOf } from "../../../schema/structure.js";
import { isFromTypeScript, type TypeScriptSchema } from "../../../schema/typescript/load.js";
import { refuseRetiredCode } from "../../add/kinds/error.js";
import { restoreDigits } from "./long-numbers.js";
import type { Place, Survey, Unused } from "./survey.js";
import { refuseZodSource, unwrapRegistry } from "./zod.js";

/** The text of a schema's files, by their paths in the project. */
export type SchemaFiles = Map<string, string>;

export function openIn(files: SchemaFiles, name = schemaPath()): Source {
  return {
    name,
    text: files.get(name) ?? "",
    openRelative(relative) {
      const path = posix.join(posix.dirname(name), relative);
      return files.has(path) ? openIn(files, path) : undefined;
    },
  };
}

/** Checks the schema where it lies, so that a refusal names the author's own file and line. */
export function importSchema(survey: Survey): SchemaFiles {
  const {
    start: { source },
    identifier,
    notes,
    places,
  } = survey;
  const schema = requireValid(readSchema(unwrapRegistry(source, notes)));
  const { graph } = schema;
  refuseZodSource(source, graph);
  if (graph.definitions.size === 0 && Object.keys(graph.root.sub).length === 0) {
    throw new InputError(`${source.name} defines no type, so there is nothing to start from.`);
  }
  refuseMisdeclared(schema, identifier);
  for (const { carrier } of schema.errors) refuseRetiredCode(carrier.code);
  for (const [name, node] of graph.definitions) {
    places.set(name, isFromTypeScript(graph) ? placeOfEntity(graph, name) : placeOf(node));
  }
  if (!isFromTypeScript(graph)) {
    refuseUncheckable(schema);
    return copyFiles(graph, notes);
  }
  notes.push(`Translated ${source.name} to ${schemaPath()}, which is the source from now on.`);
  survey.unused.push(...listUnread(graph));
  const texts = [...graph.entities.values()].flatMap(({ parts }) =>
    parts.map(({ at }) => at.snippet.text),
  );
  const text = restoreDigits(`${printJson(graph.json)}\n`, [...new Set(texts)], source.name);
  return new Map([[schemaPath(), text]]);
}

export function listUnread({
  unread,
  undeclared,
}: Pick<TypeScriptSchema, "unread" | "undeclared">): Unused[] {
  const lists = [
    ["is not declared", undeclared],
    ["has no JSON Schema", unread],
  ] as const;
  return lists.flatMap(([problem, excerpts]) =>
    excerpts.map(({ file, line, text }) => ({
      file,
      line,
      what: `${text.split(/[\r\n]/, 1)[0]}, which ${problem}: any value passes for it.`,
    })),
  );
}

export function placeOf({ file, pointer }: SchemaNode): Place {
  return { file: file.source.name, line: file.json.locate(pointer).line };
}

export function placeOfEntity({ entities, root }: TypeScriptSchema, name: string): Place {
  const at = entities.get(name)?.parts[0]?.at;
  return at ? { file: at.snippet.file, line: at.snippet.locate(at.start).line } : placeOf(root);
}

export function isReferredTo(files: SchemaFiles, { pointer }: SchemaNode): boolean {
  const { text } = openIn(files);
  return ['"', "/"].some((end) => text.includes(`"#${encodeURI(pointer)}${end}`));
}

export function listUnder(title: string, items: string[]): string[] {
  return items.length > 0 ? [title, ...[...new Set(items)].map((item) => `  ${item}`)] : [];
}

/** Every file goes into the draft's folder, and a `$ref` changes only where its file has moved. */
function copyFiles(graph: Schema, notes: string[]): SchemaFiles {
  const nodes = nodesOfAllFiles(graph);
  const nameOf = ({ file }: SchemaNode) => posix.normalize(file.source.name.replaceAll(sep, "/"));
  const folder = posix.dirname(nameOf(graph.root));
  const paths = new Map([[nameOf(graph.root), schemaPath()]]);
  const files: SchemaFiles = new Map([[schemaPath(), graph.root.file.source.text]]);
  for (const node of nodes) {
    if (paths.has(nameOf(node))) continue;
    const below = posix.relative(folder, nameOf(node)).replace(/^(?:\.\.\/)+/, "");
    let path = posix.join(posix.dirname(schemaPath()), below);
    while (files.has(path)) path = path.replace(/[^/]+$/, "other-$&");
    paths.set(nameOf(node), path);
    files.set(path, node.file.source.text);
    notes.push(`Copied ${node.file.source.name} to ${path}.`);
  }

  for (const node of nodes) {
    const [written = "", fragment] = String(keywordsOf(node).$ref ?? "").split("#");
    const from = paths.get(nameOf(node));
    const to = paths.get(posix.join(posix.dirname(nameOf(node)), written));
    if (!written || !from || !to || posix.join(posix.dirname(from), written) === to) continue;
    const path = posix.relative(posix.dirname(from), to);
    const ref = fragment === undefined ? path : `${path}#${fragment}`;
    files.set(from, setMember(files.get(from) ?? "", [...pathTo(node), "$ref"], ref));
    const note = `In ${from}, references to ${written} now name ${path}.`;
    if (!notes.includes(note)) notes.push(note);
  }
  return files;
}

/** With the definitions that other files have and nothing uses, since those files are copied whole. */
export function nodesOfAllFiles(graph: Schema): SchemaNode[] {
  const nodes = new Map<string, SchemaNode>();
  const add = (schema: Schema) => {
    for (const node of allNodesOf(schema)) {
      const place = `${node.file.source.name}#${node.pointer}`;
      if (!nodes.has(place)) nodes.set(place, node);
    }
  };
  add(graph);
  const loaded = new Set([graph.root.file.source.name]);
  // The iteration also reaches the nodes that are added on the way.
  for (const { file } of nodes.values()) {
    if (!loaded.has(file.source.name)) add(loadSchema(file.source));
    loaded.add(file.source.name);
  }
  return [...nodes.values()];
}
