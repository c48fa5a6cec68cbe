import { camelCase, capitalize } from "../../../base/casing.js";
import { InputError } from "../../../base/errors.js";
import type { JsonObject } from "../../../base/json.js";
import { UNDECLARED_KEYWORD } from "../../../extension/declarations.js";
import type { Extension } from "../../../extension/extension.js";
import { featuresOf } from "../../../extension/features.js";
import { SENDER_KEYWORD, USUAL_SENDERS } from "../../../extension/schema.js";
import { coreMethodAdvice, isCoreMethod } from "../../../mcp/core-requests.js";
import { isNotificationMethod } from "../../../mcp/methods.js";
import { COMMON_FIELDS } from "../../../mcp/names.js";
import { explainServerRequests } from "../../../mcp/server-requests.js";
import { type Addition, type AddKind, type AddRequest, additionOf } from "../addition.js";
import { readFieldFlags } from "../field-types.js";
import { readAlike, readFeatureName, refuseReservedPrefix, stemOf } from "../names.js";
import { readValueSchema } from "../value-schema.js";

type MessageKind = "method" | "notification";

/** How the two kinds differ on the wire and in the schema. */
const FORMS = {
  method: { prefix: "", noun: "request", hasResult: true },
  notification: { prefix: "notifications/", noun: "notification", hasResult: false },
} as const;

export const method: AddKind<"method"> = {
  options: ["side", "result", "undeclared"],
  read: (request, extension) => readMessage("method", request, extension),
  label: ({ carrier }) => `method ${carrier.method}`,
  notes: ({ sender, carrier }) =>
    sender === "server"
      ? [
          explainServerRequests(),
          `${carrier.method} has types, and \`lint\` and \`check\` guard it. It has no handler or test, and \`verify\` lists it as not tested.`,
        ]
      : [],
  nextStep:
    "describe its fields in the schema, run the `generate` script, and see any TODO(author) in the server.",
};

export const notification: AddKind<"notification"> = {
  options: ["side"],
  read: (request, extension) => readMessage("notification", request, extension),
  label: ({ carrier }) => `notification ${carrier.method}`,
  nextStep: "say in the spec when it is sent, and send it there in your code.",
};

function readMessage(kind: MessageKind, request: AddRequest, extension: Extension): Addition {
  const { prefix, noun, hasResult } = FORMS[kind];
  const { identifier } = extension;
  const name = readFeatureName(request, identifier, prefix);
  const { graph } = extension.validSchema;
  const method = readMethod(kind, request, name, identifier);
  const isReversed = request.side !== undefined && request.side !== USUAL_SENDERS[noun];
  if (isReversed && request.undeclared) {
    throw new InputError("--undeclared applies only to a method that a client sends.");
  }
  const fields = readFieldFlags(request, graph);
  for (const field of fields) refuseCoreField(field.name);
  const params = fields.filter(({ isInResult }) => !isInResult);
  const results = fields.filter(({ isInResult }) => isInResult);
  if (!hasResult && results.length > 0) throw new InputError("Only a method has result fields.");

  const stem = stemOf(name);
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
      ...(request.description && { description: request.description }),
      ...(isReversed && { [SENDER_KEYWORD]: request.side }),
      ...(request.undeclared && { [UNDECLARED_KEYWORD]: true }),
      type: "object",
      properties: { method: { const: method }, params: schema },
      required: hasParams ? ["method", "params"] : ["method"],
    },
  };
  if (hasResult) definitions[`${stem}Result`] = result;
  const addition = { ...additionOf(extension, definitions), name: camelCase(stem), example };
  return {
    ...addition,
    extendSchema(text) {
      const { validSchema } = extension;
      const known =
        validSchema.messages.get(method) ??
        featuresOf(validSchema, kind).find((other) => readAlike(other.name, addition.name))
          ?.definition;
      if (known) throw new InputError(`${known.name} already defines the ${kind} ${known.method}.`);
      return addition.extendSchema(text);
    },
  };
}

/** For a field of a message's params or result. */
export function refuseCoreField(name: string): void {
  if (!COMMON_FIELDS.has(name) || /cursor$/i.test(name)) return;
  throw new InputError(`A field cannot be named \`${name}\`: MCP uses that name in every message.`);
}

/** The name of a method or notification on the wire. */
function readMethod(
  kind: MessageKind,
  { name: typed, wire }: AddRequest,
  name: string,
  identifier: string,
): string {
  // A name such as "ping" or "initialize" is only a word, and goes under the identifier.
  const exact = wire ?? (typed.includes("/") ? typed.trim() : "");
  if (isCoreMethod(exact))
    throw new InputError(`\`${exact}\` is a core method. ${coreMethodAdvice(exact)}`);
  if (wire !== undefined) {
    if (!/^[A-Za-z][\w.-]*(?:\/[\w.-]+)+$/.test(wire) || wire.startsWith("rpc.")) {
      throw new InputError(
        `--wire ${wire} is not a method name. Give words joined by slashes, such as shelves/list.`,
      );
    }
    if (isNotificationMethod(wire) !== (kind === "notification")) {
      throw new InputError(
        `--wire ${wire} cannot name a ${kind}: notifications, and only they, start with notifications/.`,
      );
    }
    refuseReservedPrefix(wire.replace(/^notifications\//, ""), identifier);
    return wire;
  }
  // Core methods have several styles, such as logging/setLevel and tools/list_changed.
  const segments = name
    .split("/")
    .map((part) => (/^[a-z0-9]([\w.-]*[A-Za-z0-9])?$/.test(part) ? part : camelCase(part)));
  const path = segments.filter(Boolean).join("/");
  if (/(^|\/)\d/.test(path)) {
    throw new InputError(
      `"${path}" cannot be the name of a ${kind}: each part has to start with a letter.`,
    );
  }
  return `${FORMS[kind].prefix}${identifier}/${path}`;
}
