import { camelCase } from "../base/casing.js";
import { isJsonObject, type JsonValue } from "../base/json.js";
import { appendPointer } from "../base/json-pointer.js";
import { findCoreError } from "../mcp/error-codes.js";
import { identifierProblem, nameProblem } from "../mcp/identifier.js";
import { OFFICIAL_EXTENSIONS, OFFICIAL_KEYS } from "../mcp/names.js";
import { defineMessages, type FindingMessage } from "../report/message.js";
import type { SchemaPlace } from "../schema/load/node.js";
import { keywordsOf } from "../schema/structure.js";
import type { ErrorFeature, MetaCarrier, MetaFeature } from "./features.js";
import { MESSAGE_PARTS, META_PLACES, readMetaCarrier } from "./meta-places.js";
import type { Definition } from "./schema.js";

export const META_KEYWORD = "x-mcp-meta";
export const ERROR_KEYWORD = "x-mcp-error";
export const UNDECLARED_KEYWORD = "x-mcp-undeclared";
export const TOOL_RESULT_META = "ToolResultMeta";

/** Valid JSON Schema that no extension can mean. */
export interface DeclarationFault extends SchemaPlace {
  message: FindingMessage;
}

export interface Declarations {
  meta: MetaFeature[];
  errors: ErrorFeature[];
  declarationFaults: DeclarationFault[];
}

const SHAPES = {
  [META_KEYWORD]: '{ "key": "com.example/name", "on": ["tools/call"], "in": "request" }',
  [ERROR_KEYWORD]: '{ "code": 4001, "message": "Quota exceeded" }',
};

const say = defineMessages({
  invalid: (keyword: keyof typeof SHAPES, name: string, { problem }: { problem: string }) => ({
    message: `The \`${keyword}\` of \`${name}\` is invalid: ${problem}.`,
    hint: `Its form is \`${SHAPES[keyword]}\`.`,
  }),
});

export function readDeclarations(definitions: Iterable<Definition>): Declarations {
  const found: Declarations = { meta: [], errors: [], declarationFaults: [] };
  for (const definition of definitions) {
    const { name, node } = definition;
    const refuse = (keyword: keyof typeof SHAPES, problem: string) =>
      found.declarationFaults.push({
        file: node.file,
        pointer: appendPointer(node.pointer, keyword),
        message: say.invalid(keyword, name, { problem }),
      });
    const { [META_KEYWORD]: meta, [ERROR_KEYWORD]: error } = keywordsOf(node);
    if (meta !== undefined) {
      const entry = readMeta(definition, meta);
      if (typeof entry === "string") refuse(META_KEYWORD, entry);
      else found.meta.push(entry);
    } else if (name === TOOL_RESULT_META) {
      const carrier: MetaCarrier = { place: "result", part: "result", methods: ["tools/call"] };
      found.meta.push({ ...metaFeatureOf(definition, carrier), isImplicit: true });
    }
    if (error !== undefined) {
      const entry = readError(definition, error);
      if (typeof entry === "string") refuse(ERROR_KEYWORD, entry);
      else found.errors.push(entry);
    }
  }
  return found;
}

/** Whether a request or a `_meta` entry also serves a peer that has not declared the extension. */
export function servesUndeclared({ node }: Definition): boolean {
  return keywordsOf(node)[UNDECLARED_KEYWORD] === true;
}

/** A feature is named after its definition, without the suffix that tells its kind. */
export function featureNameOf({ name }: Definition, suffix: RegExp, fallback: string): string {
  return camelCase(name.replace(suffix, "")) || fallback;
}

/** Errors may share a code. One with a core code is the extension's only under its own message. */
export function errorsMatching(
  errors: readonly ErrorFeature[],
  code: unknown,
  message: unknown,
): ErrorFeature[] {
  const sameCode = errors.filter(({ carrier }) => carrier.code === code);
  const named = sameCode.filter(({ carrier }) => carrier.message === message);
  return named.length > 0 ? named : sameCode.filter(({ carrier }) => !findCoreError(carrier.code));
}

export function metaKeyProblem(key: string): string | undefined {
  const isCore =
    key === "progressToken" || (OFFICIAL_KEYS.has(key) && !OFFICIAL_EXTENSIONS.has(key));
  if (isCore) return `\`${key}\` is a key of the core protocol`;
  const problem = key.includes("/") ? identifierProblem(key) : nameProblem(key);
  return problem && `\`${key}\` is not a \`_meta\` key, as ${problem}`;
}

/** The entries that some message would carry under the same key as `carrier` says. */
export function findMetaAt(
  entries: readonly MetaFeature[],
  { key, part, methods }: Omit<MetaCarrier, "place">,
  identifier: string | undefined,
): MetaFeature[] {
  return entries.filter(
    ({ carrier }) =>
      (carrier.key ?? identifier) === (key ?? identifier) &&
      carrier.part === part &&
      carrier.methods.some((method) => methods.includes(method)),
  );
}

function metaFeatureOf(definition: Definition, carrier: MetaCarrier): MetaFeature {
  return {
    kind: "meta",
    name: featureNameOf(definition, /(?:Request|Result|Notification)?Meta$/, "meta"),
    definition,
    sender: META_PLACES[carrier.place].sender,
    carrier,
    servesUndeclared: servesUndeclared(definition),
  };
}

/** The entry, or what is wrong with it. */
function readMeta(definition: Definition, value: JsonValue): MetaFeature | string {
  if (!isJsonObject(value)) return "it must be an object";
  const { key, on, in: where, ignoreInvalid = false, ...rest } = value;
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined) return `it has no member \`${unknown}\``;
  const part = MESSAGE_PARTS.find((each) => each === where);
  if (!part) return '`in` must be "request", "result" or "notification"';
  if (!Array.isArray(on) || on.length === 0 || !on.every((item) => typeof item === "string")) {
    return "`on` must be a list of core methods";
  }
  if (key !== undefined && typeof key !== "string") return "`key` must be a string";
  if (typeof ignoreInvalid !== "boolean") return "`ignoreInvalid` must be true or false";
  const carrier = readMetaCarrier(on, part);
  const problem = key === undefined ? undefined : metaKeyProblem(key);
  if (problem) return problem;
  if (typeof carrier === "string") return carrier;
  return { ...metaFeatureOf(definition, { ...carrier, key }), ignoreInvalid };
}

function readError(definition: Definition, value: JsonValue): ErrorFeature | string {
  if (!isJsonObject(value)) return "it must be an object";
  const { code, message, ...rest } = value;
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined) return `it has no member \`${unknown}\``;
  if (typeof code !== "number" || !Number.isSafeInteger(code)) return "`code` must be an integer";
  if (typeof message !== "string" || !message) return "`message` must be a string";
  return {
    kind: "error",
    name: featureNameOf(definition, /Error$/, "error"),
    definition,
    sender: "server",
    carrier: { part: "error", code, message },
  };
}
