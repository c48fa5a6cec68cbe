import { digestOf } from "../../base/digest.js";
import { isJsonObject, type JsonObject } from "../../base/json.js";
import type { Position } from "../../base/positions.js";
import type { Source } from "../../base/source.js";
import type { FindingMessage } from "../../report/message.js";
import { faultMessages } from "../load/faults.js";
import { loadSchema } from "../load/load.js";
import { reachableFrom, type Schema } from "../load/node.js";
import { fingerprint, OPAQUE } from "./build.js";
import { type Entity, Module } from "./modules.js";
import { type DeclarationSyntax, type Import, placeOf, type Token } from "./syntax.js";
import { Translator } from "./translate.js";

const MAX_QUOTE = 80;

/** Text that has no JSON Schema, and where it is. */
export interface Excerpt extends Position {
  file: string;
  text: string;
}

export interface TypeScriptSchema extends Schema {
  /** Plain JSON Schema. An opaque part has its TypeScript under `x-typescript`, and no constraint. */
  json: JsonObject;
  /** The declarations behind each definition. */
  entities: ReadonlyMap<string, Entity>;
  /** Its file, and those that it imports. */
  modules: Module[];
  /** The constants that are exported. */
  constants: DeclarationSyntax[];
  /** What is not a type that the reader knows. Each is also a fault. */
  unread: Excerpt[];
  /** The first use of each name that nothing declares. */
  undeclared: Excerpt[];
  /** The imports that were needed, and whose file is not looked for. */
  unfollowed: Import[];
  /** By each digest in an opaque text, the arguments and constants that it stands for. */
  digested: ReadonlyMap<string, string>;
  /** Where any type includes `undefined`, each definition's fingerprint from before that was taken out. */
  withUndefined: ReadonlyMap<string, string>;
}

export function isTypeScriptFile(name: string): boolean {
  return /\.[cm]?ts$/i.test(name);
}

export function isFromTypeScript(schema: Schema): schema is TypeScriptSchema {
  return "entities" in schema;
}

/** Reads a file, and what it needs of its relative imports. Only input past a limit makes it throw. */
export function loadTypeScript(source: Source): TypeScriptSchema {
  return loadModule(Module.ofFile(source), source);
}

/** `source` stands for the module as a whole: a place that is in no declaration is its first line. */
export function loadModule(module: Module, source: Source): TypeScriptSchema {
  const translator = new Translator();
  const { entities, origins } = translator;
  const types = module.listTypes();
  for (const entity of types) translator.nameOf(entity);
  const json = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $defs: translator.finish(),
  };
  if (types[0]) origins.add(json, types[0].parts[0].at);

  // A place that is given for a fault has no pointer.
  const tokens = new Map<string, Token>();
  const locate = (pointer: string) => {
    const token = tokens.get(pointer) ?? origins.tokenAt(json, pointer);
    return token ? placeOf(token) : { line: 1, column: 1 };
  };
  const schema = loadSchema(source, { value: json, inexact: new Map(), locate });
  // All that can be invalid here is an alias that leads back to itself, or through too many others.
  const endless = new Set<string>();
  for (const fault of schema.faults) {
    if (fault.kind === "invalid") endless.add(fault.pointer);
    fault.kind = "irregular";
  }
  for (const node of reachableFrom(schema.definitions.values())) {
    const written = isJsonObject(node.raw) ? node.raw[OPAQUE] : undefined;
    const text = endless.has(node.pointer) ? fingerprint(node.raw) : written;
    if (typeof text !== "string") continue;
    node.own.opaque = [{ key: text, reason: `\`${shorten(text)}\` is known only as text` }];
  }

  const modules = [...module.all.values()];
  const unread = [
    ...translator.unread,
    ...modules.flatMap(({ statements }) => statements.unclosed.map((at) => [at, at.text] as const)),
  ];
  const note = (at: Token, message: FindingMessage) => {
    const pointer = `/x-typescript/${tokens.size}`;
    tokens.set(pointer, at);
    schema.faults.push({ file: schema.root.file, pointer, kind: "irregular", message });
  };
  for (const [at, text] of unread) {
    note(
      at,
      at.kind === "end"
        ? faultMessages.unclosed(shorten(text))
        : faultMessages.untranslated(shorten(text)),
    );
  }
  for (const { at, path } of modules.flatMap(({ missing }) => [...missing])) {
    note(at, faultMessages.missingModule(path));
  }
  return {
    ...schema,
    json,
    entities,
    modules,
    constants: module.statements.declarations.filter(
      ({ kind, isExported }) => kind === "value" && isExported,
    ),
    unread: unread.map(([at, text]) => ({ ...placeOf(at), text })),
    digested: translator.digested,
    withUndefined: translator.withUndefined,
    unfollowed: modules.flatMap(({ unfollowed }) => [...unfollowed]),
    undeclared: [...translator.undeclared].map(([text, at]) => ({ ...placeOf(at), text })),
  };
}

/** Two texts that differ stay different, since a changed reason or fault is how a change shows. */
function shorten(text: string): string {
  const [line = ""] = text.slice(0, MAX_QUOTE).split(/[\r\n`]/, 1);
  return line === text ? text : `${line}… ${digestOf(text.replaceAll("\r", "")).slice(0, 8)}`;
}
