import { splitWords } from "../../../base/casing.js";
import { InputError } from "../../../base/errors.js";
import type { Extension } from "../../../extension/extension.js";
import {
  FEATURE_KINDS,
  FEATURE_NOUNS,
  type FeatureKind,
} from "../../../extension/feature-kinds.js";
import type { Addition, AddKind, AddRequest } from "../addition.js";
import { refuseTakenName } from "../names.js";
import { member, meta } from "./attachment.js";
import { error } from "./error.js";
import { method, notification } from "./message.js";
import { setting } from "./setting.js";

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
  const description = request.description
    ?.trim()
    .replace(/\s+/g, " ")
    .replace(/[A-Za-z0-9`]$/, "$&.");
  const { read } = ADD_KINDS[request.kind];
  const addition = read({ ...request, description: description || undefined }, extension);
  refuseTakenName(request.kind, addition.name);
  return addition;
}

function refuseOtherKindsOptions(request: AddRequest): void {
  for (const option of FEATURE_KINDS.flatMap((kind) => ADD_KINDS[kind].options)) {
    const kinds = FEATURE_KINDS.filter((kind) => ADD_KINDS[kind].options.includes(option));
    if (request[option] === undefined || kinds.includes(request.kind)) continue;
    const nouns = kinds.map((kind) => FEATURE_NOUNS[kind]);
    const list = nouns.map((noun) => `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`).join(" or ");
    throw new InputError(`--${splitWords(option).join("-")} applies only to ${list}.`);
  }
}
