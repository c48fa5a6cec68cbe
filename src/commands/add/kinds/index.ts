import { splitWords } from "../../../base/casing.js";
import { InputError } from "../../../base/errors.js";
import type { Extension } from "../../../extension/extension.js";
import type { FeatureKind } from "../../../extension/feature-kinds.js";
import { ADDABLE_KINDS, ADDABLE_NOUNS, type AddableKind } from "../addable-kinds.js";
import type { Addition, AddKind, AddRequest, AnyRequest, SchemaChange } from "../addition.js";
import { readDescription } from "../description.js";
import { refuseTakenName } from "../names.js";
import { member, meta, readMorePlaces } from "./attachment.js";
import { error } from "./error.js";
import { readNewField } from "./field.js";
import { method, notification } from "./message.js";
import { setting } from "./setting.js";
import { readNewType } from "./type.js";

const ADD_KINDS: { [Kind in FeatureKind]: AddKind<Kind> } = {
  setting,
  method,
  notification,
  meta,
  member,
  error,
};

export function addKindOf<Kind extends FeatureKind>(kind: Kind): AddKind<Kind> {
  return ADD_KINDS[kind];
}

export function readAddition(request: AddRequest, extension: Extension): Addition {
  refuseOtherKindsOptions(request);
  const description = readDescription(request.description);
  const addition = ADD_KINDS[request.kind].read({ ...request, description }, extension);
  refuseTakenName(request.kind, addition.name);
  return addition;
}

/** Undefined if the request is for a new feature. */
export function readChange(typed: AnyRequest, extension: Extension): SchemaChange | undefined {
  refuseOtherKindsOptions(typed);
  const request = { ...typed, description: readDescription(typed.description) };
  const { kind } = request;
  if (kind === "type") return readNewType(request, extension);
  if (kind === "field") return readNewField(request, extension);
  if (kind === "meta" || kind === "member") return readMorePlaces({ ...request, kind }, extension);
  return undefined;
}

function optionsOf(kind: AddableKind): Array<keyof AnyRequest> {
  if (kind === "type") return [];
  return kind === "field" ? ["to", "side", "required"] : ["wire", ...ADD_KINDS[kind].options];
}

function refuseOtherKindsOptions(request: AnyRequest): void {
  for (const option of ADDABLE_KINDS.flatMap(optionsOf)) {
    const kinds = ADDABLE_KINDS.filter((kind) => optionsOf(kind).includes(option));
    if (request[option] === undefined || kinds.includes(request.kind)) continue;
    const nouns = kinds.map((kind) => ADDABLE_NOUNS[kind]);
    const list = nouns.map((noun) => `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`).join(" or ");
    throw new InputError(`--${splitWords(option).join("-")} applies only to ${list}.`);
  }
}
