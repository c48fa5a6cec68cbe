import { camelCase } from "../base/casing.js";
import { isJsonObject, type JsonValue } from "../base/json.js";
import { appendPointer } from "../base/json-pointer.js";
import { findCoreError } from "../mcp/error-codes.js";
import { identifierProblem, nameProblem } from "../mcp/identifier.js";
import { OFFICIAL_EXTENSIONS, OFFICIAL_KEYS } from "../mcp/names.js";
import { defineMessages, type FindingMessage } from "../report/message.js";
import type { SchemaPlace } from "../schema/load/node.js";
import { keywordsOf } from "../schema/structure.js";
import { CORE_PLACES, MESSAGE_PARTS, readCarrier, targetsOf } from "./core-places.js";
import type {
  Attachment,
  AttachmentKind,
  CoreCarrier,
  ErrorFeature,
  MetaFeature,
} from "./features.js";
import type { Definition } from "./schema.js";

export const META_KEYWORD = "x-mcp-meta";
export const MEMBER_KEYWORD = "x-mcp-member";
export const ERROR_KEYWORD = "x-mcp-error";
export const UNDECLARED_KEYWORD = "x-mcp-undeclared";
export const TOOL_RESULT_META = "ToolResultMeta";

/** How each kind is declared: its keyword, the member of that which has its key, and its suffix. */
export const ATTACHMENT_FORMS = {
  meta: { keyword: META_KEYWORD, keyMember: "key", suffix: "Meta" },
  member: { keyword: MEMBER_KEYWORD, keyMember: "name", suffix: "Member" },
} as const;

/** Valid JSON Schema that no extension can mean. */
export interface DeclarationFault extends SchemaPlace {
  message: FindingMessage;
}

export interface Declarations {
  /** The `_meta` entries and the members. */
  attachments: Attachment[];
  meta: MetaFeature[];
  errors: ErrorFeature[];
  declarationFaults: DeclarationFault[];
}

const SHAPES = {
  [META_KEYWORD]: '{ "key": "com.example/name", "on": ["tools/call"], "in": "request" }',
  [MEMBER_KEYWORD]: '{ "name": "cost", "on": ["Tool"] }',
  [ERROR_KEYWORD]: '{ "code": 4001, "message": "Quota exceeded" }',
};

const say = defineMessages({
  invalid: (keyword: keyof typeof SHAPES, name: string, { problem }: { problem: string }) => ({
    message: `The \`${keyword}\` of \`${name}\` is invalid: ${problem}.`,
    hint: `Its form is \`${SHAPES[keyword]}\`.`,
  }),
});

export function readDeclarations(definitions: Iterable<Definition>): Declarations {
  const found: Declarations = { attachments: [], meta: [], errors: [], declarationFaults: [] };
  for (const definition of definitions) {
    const { name, node } = definition;
    const refuse = (keyword: keyof typeof SHAPES, problem: string) =>
      found.declarationFaults.push({
        file: node.file,
        pointer: appendPointer(node.pointer, keyword),
        message: say.invalid(keyword, name, { problem }),
      });
    const {
      [META_KEYWORD]: meta,
      [MEMBER_KEYWORD]: member,
      [ERROR_KEYWORD]: error,
    } = keywordsOf(node);
    if (meta !== undefined && member !== undefined) {
      refuse(
        MEMBER_KEYWORD,
        `the definition has \`${META_KEYWORD}\` too, and can be only one of them`,
      );
    } else if (meta !== undefined || member !== undefined) {
      const kind = meta === undefined ? "member" : "meta";
      const attachment = readAttachment(kind, definition, meta ?? member);
      if (typeof attachment === "string") refuse(ATTACHMENT_FORMS[kind].keyword, attachment);
      else found.attachments.push(attachment);
    } else if (name === TOOL_RESULT_META) {
      const carrier: CoreCarrier = { place: "result", part: "result", methods: ["tools/call"] };
      found.attachments.push({ ...attachmentOf("meta", definition, carrier), isImplicit: true });
    }
    if (error !== undefined) {
      const entry = readError(definition, error);
      if (typeof entry === "string") refuse(ERROR_KEYWORD, entry);
      else found.errors.push(entry);
    }
  }
  found.meta = found.attachments.filter((each) => each.kind === "meta");
  return found;
}

/** Whether a request or an attachment also serves a peer that has not declared the extension. */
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

/** The attachments of a kind that some message or object would carry where `carrier` says. */
export function findAttachedAt(
  { attachments }: Pick<Declarations, "attachments">,
  kind: AttachmentKind,
  at: Omit<CoreCarrier, "place">,
  identifier: string | undefined,
): Attachment[] {
  return attachments.filter(
    ({ kind: own, carrier }) =>
      own === kind &&
      (carrier.key ?? identifier) === (at.key ?? identifier) &&
      carrier.part === at.part &&
      targetsOf(carrier).some((target) => targetsOf(at).includes(target)),
  );
}

/** The members that lead to its value from the params, the result or the object. */
export function valuePathOf({ kind, carrier }: Attachment, identifier: string): string[] {
  const { parent, name } = positionOf(kind, carrier.key ?? identifier);
  return parent ? [parent, name] : [name];
}

/** The value's own name, and the member that holds it unless the params, result or object does. */
export function positionOf(kind: AttachmentKind, key: string): { parent?: string; name: string } {
  if (kind === "meta") return { parent: "_meta", name: key };
  const name = key.replace(/^annotations\./, "");
  return name === key ? { name } : { parent: "annotations", name };
}

/** For messages. */
export function spellKey(kind: AttachmentKind, key: string): string {
  return kind === "meta" ? `_meta["${key}"]` : `the member "${key}"`;
}

function attachmentOf(
  kind: AttachmentKind,
  definition: Definition,
  carrier: CoreCarrier,
): Attachment {
  const part = carrier.objects ? "" : "(?:Request|Result|Notification)?";
  return {
    kind,
    name: featureNameOf(definition, new RegExp(`${part}${ATTACHMENT_FORMS[kind].suffix}$`), kind),
    definition,
    sender: CORE_PLACES[carrier.place].sender,
    carrier,
    servesUndeclared: servesUndeclared(definition),
  };
}

/** The attachment, or what is wrong with it. */
function readAttachment(
  kind: AttachmentKind,
  definition: Definition,
  value: JsonValue | undefined,
): Attachment | string {
  if (!isJsonObject(value)) return "it must be an object";
  const { keyMember } = ATTACHMENT_FORMS[kind];
  const {
    [keyMember]: key,
    on,
    in: where,
    ignoreInvalid = false,
    required = false,
    ...rest
  } = value;
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined) return `it has no member \`${unknown}\``;
  const part = MESSAGE_PARTS.find((each) => each === where);
  if (where !== undefined && !part) return '`in` must be "request", "result" or "notification"';
  if (!Array.isArray(on) || on.length === 0 || !on.every((item) => typeof item === "string")) {
    return "`on` must be a list of core methods or of core objects";
  }
  if (key !== undefined && typeof key !== "string") return `\`${keyMember}\` must be a string`;
  if (kind === "member" && !key) return "it needs a `name`";
  if (typeof ignoreInvalid !== "boolean") return "`ignoreInvalid` must be true or false";
  if (typeof required !== "boolean") return "`required` must be true or false";
  if (required && ignoreInvalid) return "`required` and `ignoreInvalid` exclude each other";
  const problem = kind === "meta" && key !== undefined && metaKeyProblem(key);
  if (problem) return problem;
  const carrier = readCarrier(kind, on, part);
  if (typeof carrier === "string") return carrier;
  return {
    ...attachmentOf(kind, definition, { ...carrier, key }),
    ignoreInvalid,
    isRequired: required,
  };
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
