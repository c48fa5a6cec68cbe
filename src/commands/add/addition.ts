import { camelCase, capitalize, pascalCase, splitWords } from "../../base/casing.js";
import { InputError } from "../../base/errors.js";
import type { JsonObject, JsonValue } from "../../base/json.js";
import type { FeatureRef } from "../../emit/feature.js";
import {
  ERROR_KEYWORD,
  findMetaAt,
  META_KEYWORD,
  metaKeyProblem,
  UNDECLARED_KEYWORD,
} from "../../extension/declarations.js";
import type { Extension } from "../../extension/extension.js";
import { findMetaPlace, type MessagePart } from "../../extension/meta-places.js";
import { metaCarriersProblem } from "../../mcp/core-requests.js";
import { findCoreError, findRetiredError } from "../../mcp/error-codes.js";
import { COMMON_FIELDS, isNotificationMethod } from "../../mcp/names.js";
import type { Peer } from "../../mcp/peers.js";
import { NEWEST_REVISION } from "../../mcp/revisions/index.js";
import { readFieldFlags } from "./field-types.js";
import { readFeatureName, readMethod, refuseReservedPrefix, refuseTakenName } from "./names.js";
import { readValueSchema } from "./value-schema.js";

/** What the author asked for, as typed. */
export interface AddRequest {
  kind: FeatureRef["kind"];
  name: string;
  description?: string;
  /** Each as `[result.]NAME:TYPE[:required]`. */
  field?: string[];
  /** The exact name on the wire: a setting's key, a method, a `_meta` key or an error's message. */
  wire?: string;
  side?: Peer;
  /** Settings only: a declaration without it is invalid. */
  required?: boolean;
  /** Of the whole value, or of a message's params. */
  type?: string;
  /** The type of a method's result. */
  result?: string;
  /** The same value as `type` describes: JSON, or a bare string. */
  example?: string;
  /** It also serves peers that have not declared the extension. */
  undeclared?: boolean;
  /** Core methods. */
  on?: string[];
  in?: MessagePart;
  /** A server handles a request with an invalid entry as if it had none. */
  ignoreInvalid?: boolean;
  code?: string | number;
  /** The code is a general one of JSON-RPC, or another error's. */
  sharedCode?: boolean;
}

/** What goes into the schema. */
export type Addition = {
  /** Its name in the code. */
  key: string;
  feature: FeatureRef;
  example?: JsonValue;
} & (
  | { kind: "setting"; side: Peer; property: JsonObject; isRequired: boolean }
  | { kind: "method" | "notification"; method: string; definitions: JsonObject }
  | { kind: "meta" | "error"; definitions: JsonObject }
);

/** The kinds that each option applies to. */
const OPTIONS = {
  side: ["setting"],
  required: ["setting"],
  result: ["method"],
  undeclared: ["method", "meta"],
  on: ["meta"],
  in: ["meta"],
  ignoreInvalid: ["meta"],
  code: ["error"],
  sharedCode: ["error"],
};

export function readAddition(request: AddRequest, extension: Extension): Addition {
  for (const [option, kinds] of Object.entries(OPTIONS)) {
    if (request[option as keyof typeof OPTIONS] === undefined || kinds.includes(request.kind))
      continue;
    const flag = splitWords(option).join("-");
    throw new InputError(`--${flag} applies only to ${kinds.map(withArticle).join(" or ")}.`);
  }
  const name = readFeatureName(request, extension.identifier);
  const described = request.description
    ?.trim()
    .replace(/\s+/g, " ")
    .replace(/[A-Za-z0-9`]$/, "$&.");
  const read = {
    setting: readSetting,
    method: readMessage,
    notification: readMessage,
    meta: readMeta,
    error: readError,
  }[request.kind];
  const addition = read({ ...request, description: described || undefined }, name, extension);
  refuseTakenName(request.kind, addition.key);
  return { ...addition, feature: { ...addition.feature, isUndescribed: !described } };
}

function withArticle(kind: string): string {
  return kind === "meta" ? "a _meta entry" : `${kind === "error" ? "an" : "a"} ${kind}`;
}

function sentenceOf(name: string): string {
  return capitalize(splitWords(name).join(" "));
}

/** The schema of a setting, a `_meta` entry or an error's data. */
function readValue(request: AddRequest, { validSchema: { graph } }: Extension, usualType?: string) {
  const fields = readFieldFlags(request.field, graph);
  if (fields.some(({ isInResult }) => isInResult))
    throw new InputError("Only a method has result fields.");
  const type = request.type ?? (fields.length > 0 ? undefined : usualType);
  return readValueSchema({ fields, type, example: request.example }, graph);
}

function readSetting(request: AddRequest, name: string, extension: Extension): Addition {
  const { wire, side = "client", description = `${sentenceOf(name)}.` } = request;
  if (wire !== undefined && !/^\w[\w.-]*$/.test(wire)) {
    throw new InputError(`--wire ${wire} cannot name a setting. Use letters, digits, _, . and -.`);
  }
  const key = wire ?? (/^[a-z][A-Za-z0-9]*$/.test(name) ? name : camelCase(name));
  const { schema, example } = readValue(request, extension, "string");
  return {
    kind: "setting",
    key,
    side,
    property: { description, ...schema },
    isRequired: request.required ?? false,
    example,
    feature: { kind: "setting", side, key },
  };
}

function readMessage(request: AddRequest, name: string, extension: Extension): Addition {
  const { identifier } = extension;
  const { graph } = extension.validSchema;
  const kind = request.kind === "method" ? "method" : "notification";
  const method = readMethod(request, name, identifier);
  const fields = readFieldFlags(request.field, graph);
  const core = fields.find(
    (field) => COMMON_FIELDS.has(field.name) && !/cursor$/i.test(field.name),
  );
  if (core)
    throw new InputError(
      `A field cannot be named \`${core.name}\`: MCP uses that name in every message.`,
    );
  const params = fields.filter(({ isInResult }) => !isInResult);
  const results = fields.filter(({ isInResult }) => isInResult);
  if (kind !== "method" && results.length > 0)
    throw new InputError("Only a method has result fields.");

  const stem = stemOf(name);
  const noun = kind === "method" ? "request" : kind;
  const definition = stem + capitalize(noun);
  const { schema, example } = readValueSchema({ ...request, fields: params }, graph);
  const result = readValueSchema(
    { fields: results, type: request.result, typeFlag: "--result" },
    graph,
  ).schema;
  if ([schema, result].some(({ type = "object" }) => type !== "object")) {
    throw new InputError("In MCP, params and results are objects. Put the value in a --field.");
  }
  const hasParams = request.type !== undefined || "required" in schema;
  const definitions: JsonObject = {
    [definition]: {
      description: request.description ?? `The ${method.split(`${identifier}/`).at(-1)} ${noun}.`,
      ...(request.undeclared && { [UNDECLARED_KEYWORD]: true }),
      type: "object",
      properties: { method: { const: method }, params: schema },
      required: hasParams ? ["method", "params"] : ["method"],
    },
  };
  if (kind === "method") {
    definitions[`${stem}Result`] = {
      description: `The answer to ${definition}.`,
      ...result,
    };
  }
  return {
    kind,
    key: camelCase(stem),
    method,
    definitions,
    example,
    feature: { kind, definition },
  };
}

function readMeta(request: AddRequest, name: string, extension: Extension): Addition {
  const { identifier, validSchema } = extension;
  const { wire } = request;
  const methods = [
    ...new Set(request.on?.flatMap((list) => list.split(",").map((item) => item.trim()))),
  ];
  const direction = request.in ?? (methods.some(isNotificationMethod) ? "notification" : undefined);
  if (methods.length === 0 || !direction) {
    throw new InputError("Say which message carries it, such as --on tools/call --in request.");
  }
  const problem =
    metaCarriersProblem(methods, direction) ?? (wire !== undefined && metaKeyProblem(wire));
  if (problem) throw new InputError(`Cannot add the _meta entry: ${problem}.`);
  if (request.ignoreInvalid && findMetaPlace(methods[0] ?? "", direction) !== "request") {
    throw new InputError(
      "--ignore-invalid is for a client's requests. A client ignores an invalid entry anyway.",
    );
  }
  if (wire) refuseReservedPrefix(wire, identifier);

  const stem = stemOf(name);
  const definition = `${stem}${capitalize(direction)}Meta`;
  const rivalAt = (key: string) =>
    findMetaAt(validSchema.meta, { key, methods, part: direction }, identifier)
      .map((each) => each.definition)
      .find(({ name }) => name !== definition);
  const key =
    wire ?? (rivalAt(identifier) ? `${identifier}.${splitWords(name).join("-")}` : identifier);
  const rival = rivalAt(key);
  if (rival) {
    throw new InputError(
      `${rival.name} already describes _meta["${key}"] of that ${direction}. Give it your fields, or choose another key with --wire.`,
    );
  }
  const { schema, example } = readValue(request, extension);
  const definitions = {
    [definition]: {
      description:
        request.description ?? `The ${splitWords(name).join(" ")} that a ${direction} carries.`,
      [META_KEYWORD]: {
        key,
        on: methods,
        in: direction,
        ...(request.ignoreInvalid && { ignoreInvalid: true }),
      },
      ...(request.undeclared && { [UNDECLARED_KEYWORD]: true }),
      ...schema,
    },
  };
  return {
    kind: "meta",
    key: camelCase(stem),
    definitions,
    example,
    feature: { kind: "meta", definition },
  };
}

function readError(request: AddRequest, name: string, extension: Extension): Addition {
  const { validSchema } = extension;
  const code = Number(request.code);
  if (!/^-?\d{1,10}$/.test(String(request.code)) || Math.abs(code) >= 2 ** 31) {
    throw new InputError("An error needs a 32-bit integer as its code, such as --code 4001.");
  }
  const core = findCoreError(code);
  if (core && !request.sharedCode) {
    throw new InputError(
      `${code} is MCP's "${core.name}". To give data to one case of it, add --shared-code. Otherwise choose a code such as 4001.`,
    );
  }
  const retired = findRetiredError(code);
  if (retired) {
    throw new InputError(
      `${code} was MCP's "${retired.name}", and the SDK does not send it in ${NEWEST_REVISION.date}. Choose another code, such as 4001.`,
    );
  }
  const rival = validSchema.errors.find(({ carrier }) => carrier.code === code)?.definition;
  if (rival && !request.sharedCode) {
    throw new InputError(
      `${rival.name} already has the code ${code}. Choose another, or add --shared-code.`,
    );
  }
  const stem = stemOf(name).replace(/(?<=.)Error$/, "");
  const definition = `${stem}Error`;
  const message = request.wire?.trim() || sentenceOf(name);
  const { schema, example } = readValue(request, extension);
  const definitions = {
    [definition]: {
      description: request.description ?? `The data of the error "${message}".`,
      [ERROR_KEYWORD]: { code, message },
      ...schema,
    },
  };
  return {
    kind: "error",
    key: camelCase(stem),
    definitions,
    example,
    feature: { kind: "error", definition },
  };
}

function stemOf(name: string): string {
  if (/^\W*\d/.test(name)) throw new InputError(`The name "${name}" has to start with a letter.`);
  return pascalCase(name);
}
