import { isJsonObject, type JsonValue } from "../base/json.js";
import { appendPointer } from "../base/json-pointer.js";
import { metaCarriersProblem, SERVER_MESSAGES } from "../mcp/core-requests.js";
import { findCoreError } from "../mcp/error-codes.js";
import { identifierProblem, nameProblem } from "../mcp/identifier.js";
import { OFFICIAL_EXTENSIONS, OFFICIAL_KEYS } from "../mcp/names.js";
import { defineMessages, type FindingMessage } from "../report/message.js";
import type { Place } from "../schema/load/node.js";
import { keywordsOf } from "../schema/structure.js";
import type { Definition } from "./schema.js";

export const META_KEYWORD = "x-mcp-meta";
export const ERROR_KEYWORD = "x-mcp-error";
export const UNDECLARED_KEYWORD = "x-mcp-undeclared";
export const TOOL_RESULT_META = "ToolResultMeta";

export type Direction = "request" | "result" | "notification";

export type MetaPlace = "request" | "result" | "message";

/** Describes the value under one `_meta` key of some core messages. */
export interface MetaDefinition extends Definition {
  /** Undefined for the extension's identifier. */
  key?: string;
  methods: string[];
  direction: Direction;
  /** A server handles a request with an invalid value as if it had none, instead of refusing it. */
  ignoreInvalid?: boolean;
}

/** Describes an error's `data`. */
export interface ErrorDefinition extends Definition {
  code: number;
  message: string;
}

/** Valid JSON Schema that no extension can mean. */
export interface DeclarationFault extends Place {
  message: FindingMessage;
}

export interface Declarations {
  meta: MetaDefinition[];
  errors: ErrorDefinition[];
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
      const entry = readMeta(meta);
      if (typeof entry === "string") refuse(META_KEYWORD, entry);
      else found.meta.push({ ...definition, ...entry });
    } else if (name === TOOL_RESULT_META) {
      found.meta.push({ ...definition, methods: ["tools/call"], direction: "result" });
    }
    if (error !== undefined) {
      const entry = readError(error);
      if (typeof entry === "string") refuse(ERROR_KEYWORD, entry);
      else found.errors.push({ ...definition, ...entry });
    }
  }
  return found;
}

/** Whether a request or a `_meta` entry also serves a peer that has not declared the extension. */
export function servesUndeclared({ node }: Definition): boolean {
  return keywordsOf(node)[UNDECLARED_KEYWORD] === true;
}

/** A `message` is a request or notification that the server sends. */
export function placeOf({
  methods,
  direction,
}: Pick<MetaDefinition, "methods" | "direction">): MetaPlace {
  if (direction === "result") return "result";
  return methods.some((method) => SERVER_MESSAGES.has(method)) ? "message" : "request";
}

/** Errors may share a code. One with a core code is the extension's only under its own message. */
export function errorsMatching(
  errors: readonly ErrorDefinition[],
  code: unknown,
  message: unknown,
): ErrorDefinition[] {
  const sameCode = errors.filter((error) => error.code === code);
  const named = sameCode.filter((error) => error.message === message);
  return named.length > 0 ? named : sameCode.filter((error) => !findCoreError(error.code));
}

export function metaKeyProblem(key: string): string | undefined {
  const isCore =
    key === "progressToken" || (OFFICIAL_KEYS.has(key) && !OFFICIAL_EXTENSIONS.has(key));
  if (isCore) return `\`${key}\` is a key of the core protocol`;
  const problem = key.includes("/") ? identifierProblem(key) : nameProblem(key);
  return problem && `\`${key}\` is not a \`_meta\` key, as ${problem}`;
}

/** The entry that would be in the same place of some message as `entry`. */
export function findRivalMeta(
  entries: readonly MetaDefinition[],
  entry: Omit<MetaDefinition, "node">,
  identifier: string,
): MetaDefinition | undefined {
  return entries.find(
    ({ name, key = identifier, direction, methods }) =>
      name !== entry.name &&
      key === (entry.key ?? identifier) &&
      direction === entry.direction &&
      methods.some((method) => entry.methods.includes(method)),
  );
}

/** The entry, or what is wrong with it. */
function readMeta(value: JsonValue): Omit<MetaDefinition, keyof Definition> | string {
  if (!isJsonObject(value)) return "it must be an object";
  const { key, on, in: direction, ignoreInvalid = false, ...rest } = value;
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined) return `it has no member \`${unknown}\``;
  if (direction !== "request" && direction !== "result" && direction !== "notification") {
    return '`in` must be "request", "result" or "notification"';
  }
  if (!Array.isArray(on) || on.length === 0 || !on.every((item) => typeof item === "string")) {
    return "`on` must be a list of core methods";
  }
  if (key !== undefined && typeof key !== "string") return "`key` must be a string";
  if (typeof ignoreInvalid !== "boolean") return "`ignoreInvalid` must be true or false";
  const problem =
    (key === undefined ? undefined : metaKeyProblem(key)) ?? metaCarriersProblem(on, direction);
  return (
    problem ?? {
      key,
      methods: [...new Set(on)],
      direction,
      ...(ignoreInvalid && { ignoreInvalid }),
    }
  );
}

function readError(value: JsonValue): Omit<ErrorDefinition, keyof Definition> | string {
  if (!isJsonObject(value)) return "it must be an object";
  const { code, message, ...rest } = value;
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined) return `it has no member \`${unknown}\``;
  if (typeof code !== "number" || !Number.isSafeInteger(code)) return "`code` must be an integer";
  if (typeof message !== "string" || !message) return "`message` must be a string";
  return { code, message };
}
