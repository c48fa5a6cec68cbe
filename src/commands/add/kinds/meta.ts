import { camelCase, capitalize, splitWords } from "../../../base/casing.js";
import { InputError } from "../../../base/errors.js";
import {
  findMetaAt,
  META_KEYWORD,
  metaKeyProblem,
  UNDECLARED_KEYWORD,
} from "../../../extension/declarations.js";
import type { Extension } from "../../../extension/extension.js";
import { META_PLACES, readMetaCarrier } from "../../../extension/meta-places.js";
import { isNotificationMethod } from "../../../mcp/methods.js";
import { type Addition, type AddKind, type AddRequest, additionOf } from "../addition.js";
import { readFeatureName, refuseReservedPrefix, stemOf } from "../names.js";
import { readValue } from "../value-schema.js";

export const meta: AddKind<"meta"> = {
  options: ["undeclared", "on", "in", "ignoreInvalid"],
  read: readMeta,
  label: ({ key, carrier }) =>
    `_meta entry ${key} of the ${carrier.methods.join(", ")} ${carrier.part}`,
  nextStep: "say in the spec what it asks of a peer, and see TODO(author) in the handlers.",
};

function readMeta(request: AddRequest, extension: Extension): Addition {
  const name = readFeatureName(request, extension.identifier);
  const { identifier, validSchema } = extension;
  const { wire } = request;
  const methods = [
    ...new Set(request.on?.flatMap((list) => list.split(",").map((item) => item.trim()))),
  ];
  const part = request.in ?? (methods.some(isNotificationMethod) ? "notification" : undefined);
  if (methods.length === 0 || !part) {
    throw new InputError("Say which message carries it, such as --on tools/call --in request.");
  }
  const carrier = readMetaCarrier(methods, part);
  const refuse = (problem: string) => new InputError(`Cannot add the _meta entry: ${problem}.`);
  if (typeof carrier === "string") throw refuse(carrier);
  const keyProblem = wire !== undefined && metaKeyProblem(wire);
  if (keyProblem) throw refuse(keyProblem);
  if (request.ignoreInvalid && META_PLACES[carrier.place].sender !== "client") {
    throw new InputError(
      "--ignore-invalid is for a client's requests. A client ignores an invalid entry anyway.",
    );
  }
  if (wire) refuseReservedPrefix(wire, identifier);

  const stem = stemOf(name);
  const definition = `${stem}${capitalize(part)}Meta`;
  const rivalAt = (key: string) =>
    findMetaAt(validSchema.meta, { ...carrier, key }, identifier)
      .map((each) => each.definition)
      .find(({ name }) => name !== definition);
  const key =
    wire ?? (rivalAt(identifier) ? `${identifier}.${splitWords(name).join("-")}` : identifier);
  const rival = rivalAt(key);
  if (rival) {
    throw new InputError(
      `${rival.name} already describes _meta["${key}"] of that ${part}. Give it your fields, or choose another key with --wire.`,
    );
  }
  const { schema, example } = readValue(request, extension);
  const definitions = {
    [definition]: {
      description:
        request.description ?? `The ${splitWords(name).join(" ")} that a ${part} carries.`,
      [META_KEYWORD]: {
        key,
        on: methods,
        in: part,
        ...(request.ignoreInvalid && { ignoreInvalid: true }),
      },
      ...(request.undeclared && { [UNDECLARED_KEYWORD]: true }),
      ...schema,
    },
  };
  return { ...additionOf(extension, definitions), name: camelCase(stem), example };
}
