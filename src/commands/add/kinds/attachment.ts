import { camelCase, capitalize, splitWords } from "../../../base/casing.js";
import { InputError } from "../../../base/errors.js";
import { memberNameProblem } from "../../../extension/core-members.js";
import { CORE_PLACES, readCarrier, targetsOf } from "../../../extension/core-places.js";
import {
  ATTACHMENT_FORMS,
  findAttachedAt,
  metaKeyProblem,
  positionOf,
  spellKey,
  UNDECLARED_KEYWORD,
} from "../../../extension/declarations.js";
import type { Extension } from "../../../extension/extension.js";
import { FEATURE_NOUNS } from "../../../extension/feature-kinds.js";
import type { AttachmentKind, CoreCarrier } from "../../../extension/features.js";
import { isNotificationMethod } from "../../../mcp/methods.js";
import { OFFICIAL_METHODS } from "../../../mcp/names.js";
import { type Addition, type AddKind, type AddRequest, additionOf } from "../addition.js";
import { readFeatureName, refuseReservedPrefix, stemOf } from "../names.js";
import { readValue } from "../value-schema.js";

export const meta = addKindFor("meta");
export const member = addKindFor("member");

function addKindFor<Kind extends AttachmentKind>(kind: Kind): AddKind<Kind> {
  return {
    options: ["undeclared", "on", "in", "ignoreInvalid", "required"],
    read: (request, extension) => readAttachment(kind, request, extension),
    label: ({ key, carrier }) =>
      `${FEATURE_NOUNS[kind]} ${key} of ${carrier.objects ? carrier.objects.join(", ") : `the ${carrier.methods.join(", ")} ${carrier.part}`}`,
    nextStep: "say in the spec what it asks of a peer, and see TODO(author) in the handlers.",
  };
}

function readAttachment(kind: AttachmentKind, request: AddRequest, extension: Extension): Addition {
  const { identifier, validSchema } = extension;
  const typed = positionOf(kind, request.name.trim());
  const name = readFeatureName({ ...request, name: typed.name }, identifier);
  const carrier = readCarrierFlags(kind, request);
  const { part } = carrier;
  const { keyword, keyMember, suffix } = ATTACHMENT_FORMS[kind];
  const stem = stemOf(name) + qualifierOf(stemOf(name) + suffix, carrier, extension);
  const definition = `${stem}${part === "object" ? "" : capitalize(part)}${suffix}`;
  const rivalAt = (key: string) =>
    findAttachedAt(validSchema, kind, { ...carrier, key }, identifier)
      .map((each) => each.definition)
      .find(({ name }) => name !== definition);

  const usualKeys = {
    meta: rivalAt(identifier) ? `${identifier}.${splitWords(name).join("-")}` : identifier,
    member:
      (typed.parent ? `${typed.parent}.` : "") +
      (name.includes(" ") ? camelCase(name) : typed.name),
  };
  const key = request.wire ?? usualKeys[kind];
  const problem =
    kind === "member"
      ? memberNameProblem(key, carrier)
      : request.wire !== undefined && metaKeyProblem(key);
  if (problem) throw cannotAdd(kind, problem);
  if (request.wire) refuseReservedPrefix(key, identifier);
  const rival = rivalAt(key);
  if (rival) {
    throw new InputError(
      `${rival.name} already describes ${spellKey(kind, key)} of that ${part}. Give it your fields, or choose another ${keyMember} with --wire.`,
    );
  }

  const { schema, example } = readValue(request, extension);
  const holder = carrier.objects?.join(" or ") ?? part;
  const definitions = {
    [definition]: {
      description:
        request.description ?? `The ${splitWords(name).join(" ")} that a ${holder} carries.`,
      [keyword]: {
        [keyMember]: key,
        on: targetsOf(carrier),
        ...(part !== "object" && { in: part }),
        ...(request.required && { required: true }),
        ...(request.ignoreInvalid && { ignoreInvalid: true }),
      },
      ...(request.undeclared && { [UNDECLARED_KEYWORD]: true }),
      ...schema,
    },
  };
  return { ...additionOf(extension, definitions), name: camelCase(stem), example };
}

function readCarrierFlags(kind: AttachmentKind, request: AddRequest): CoreCarrier {
  const on = request.on?.flatMap((list) => list.split(",").map((item) => item.trim())) ?? [];
  const part = request.in ?? (on.some(isNotificationMethod) ? "notification" : undefined);
  if (on.length === 0 || (!part && on.every((name) => OFFICIAL_METHODS.has(name)))) {
    throw new InputError(
      "Say which message carries it, such as --on tools/call --in request, or which object, such as --on Tool.",
    );
  }
  const carrier = readCarrier(kind, on, part);
  if (typeof carrier === "string") throw cannotAdd(kind, carrier.replace("`in`", "--in"));
  if (request.ignoreInvalid && CORE_PLACES[carrier.place].sender !== "client") {
    throw new InputError(
      `--ignore-invalid is for a client's requests. A client ignores an invalid ${FEATURE_NOUNS[kind]} anyway.`,
    );
  }
  if (request.ignoreInvalid && request.required) {
    throw new InputError(
      "--ignore-invalid cannot go with --required: a server refuses a request without a valid value.",
    );
  }
  return carrier;
}

/** One name may have another value on other objects, as `ui` has in MCP Apps. The later is named after its object. */
function qualifierOf(
  definition: string,
  { objects }: CoreCarrier,
  { validSchema }: Extension,
): string {
  const namesake = validSchema.attachments.find((each) => each.definition.name === definition);
  const isElsewhere = namesake?.carrier.objects?.every((object) => !objects?.includes(object));
  return (isElsewhere && objects?.[0]) || "";
}

function cannotAdd(kind: AttachmentKind, problem: string): InputError {
  return new InputError(`Cannot add the ${FEATURE_NOUNS[kind]}: ${problem}.`);
}
