import { isDeepStrictEqual } from "node:util";
import { camelCase, capitalize, splitWords } from "../../../base/casing.js";
import { InputError } from "../../../base/errors.js";
import { appendItems } from "../../../base/json-edit.js";
import { pathTo } from "../../../emit/schema-edit.js";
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
import {
  type Attachment,
  type AttachmentKind,
  type CoreCarrier,
  featuresOf,
} from "../../../extension/features.js";
import { isCoreObject } from "../../../mcp/core-objects.js";
import { isNotificationMethod } from "../../../mcp/methods.js";
import { OFFICIAL_METHODS } from "../../../mcp/names.js";
import { keywordsOf } from "../../../schema/structure.js";
import {
  type Addition,
  type AddKind,
  type AddRequest,
  additionOf,
  type SchemaChange,
} from "../addition.js";
import { readFeatureName, refuseReservedPrefix, stemOf } from "../names.js";
import { readValue } from "../value-schema.js";

export const meta = addKindFor("meta");
export const member = addKindFor("member");

function addKindFor<Kind extends AttachmentKind>(kind: Kind): AddKind<Kind> {
  return {
    options: ["undeclared", "on", "in", "ignoreInvalid", "required"],
    read: (request, extension) => readAttachment(kind, request, extension),
    label: ({ key, carrier }) => `${FEATURE_NOUNS[kind]} ${key} of ${spellCarrier(carrier)}`,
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
  const definitions = {
    [definition]: {
      ...(request.description && { description: request.description }),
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

/**
 * One more `--on` for the entry or member of that name and part. Undefined if there is none, or
 * if the flags describe another value for other objects.
 */
export function readMorePlaces(
  request: AddRequest & { kind: AttachmentKind },
  extension: Extension,
): SchemaChange | undefined {
  const { kind } = request;
  const { identifier, validSchema } = extension;
  const { parent, name } = positionOf(kind, request.name.trim());
  const codeName = camelCase(readFeatureName({ ...request, name }, identifier));
  const on = readTargets(request);
  const [existing, another] = featuresOf(validSchema, kind).filter(
    ({ name, carrier, isImplicit }) =>
      name === codeName &&
      !isImplicit &&
      (kind === "meta" || positionOf(kind, carrier.key ?? "").parent === parent) &&
      on.every((target) => isCoreObject(target) === (carrier.part === "object")) &&
      (request.in ?? (on.some(isNotificationMethod) ? "notification" : carrier.part)) ===
        carrier.part,
  );
  if (!existing || another || on.length === 0) return undefined;
  const { definition, carrier } = existing;
  const differing = findDifferingFlag(request, existing, extension);
  if (differing && carrier.objects) return undefined;
  if (differing) {
    throw new InputError(
      `${definition.name} exists, and ${differing} says otherwise than it does. To put it in one more place, give only --on. For another value, choose another name.`,
    );
  }
  const added = [...new Set(on)].filter((target) => !targetsOf(carrier).includes(target));
  if (added.length === 0) {
    throw new InputError(`${definition.name} is already on ${on.join(", ")}.`);
  }
  const part = carrier.part === "object" ? undefined : carrier.part;
  const whole = readCarrierFlags(kind, {
    ...request,
    on: [...targetsOf(carrier), ...added],
    in: part,
  });
  const key = carrier.key ?? identifier;
  const problem = kind === "member" && memberNameProblem(key, whole);
  if (problem) throw cannotAdd(kind, problem);
  const rival = findAttachedAt(validSchema, kind, { ...whole, key }, identifier).find(
    (each) => each !== existing,
  );
  if (rival) {
    throw cannotAdd(
      kind,
      `${rival.definition.name} already describes ${spellKey(kind, key)} there`,
    );
  }
  const path = [...pathTo(definition.node), ATTACHMENT_FORMS[kind].keyword, "on"];
  return {
    label: `${FEATURE_NOUNS[kind]} ${key} to ${spellCarrier({ part: whole.part, methods: added, objects: whole.objects?.filter((each) => added.includes(each)) })}`,
    nextStep: "see whether its handler suits the new place.",
    extendSchema: (text) => appendItems(text, path, added),
  };
}

/** A flag that says something else of the value than its definition does. */
function findDifferingFlag(
  request: AddRequest,
  existing: Attachment,
  extension: Extension,
): string | undefined {
  const keywords = keywordsOf(existing.definition.node);
  const { examples, ...shape } = readValue(request, extension).schema;
  const hasShape = Object.entries(shape).every(([key, value]) =>
    isDeepStrictEqual(keywords[key], value),
  );
  const agrees = {
    type: hasShape,
    field: hasShape,
    example: isDeepStrictEqual(keywords.examples, examples),
    description: request.description === keywords.description,
    wire: request.wire === (existing.carrier.key ?? extension.identifier),
    required: existing.isRequired,
    ignoreInvalid: existing.ignoreInvalid,
    undeclared: existing.servesUndeclared,
  };
  const [option] =
    Object.entries(agrees).find(
      ([option, isSame]) => !isSame && request[option as keyof typeof agrees] !== undefined,
    ) ?? [];
  return option && `--${splitWords(option).join("-")}`;
}

function spellCarrier({ objects, methods, part }: Omit<CoreCarrier, "place">): string {
  return objects ? objects.join(", ") : `the ${methods.join(", ")} ${part}`;
}

function readTargets({ on = [] }: AddRequest): string[] {
  return on.flatMap((list) => list.split(",").map((item) => item.trim()));
}

function readCarrierFlags(kind: AttachmentKind, request: AddRequest): CoreCarrier {
  const on = readTargets(request);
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
