import type { Attachment, AttachmentKind } from "../extension/features.js";
import type { ExtensionSchema } from "../extension/schema.js";
import type { RowData } from "./file/format.js";
import { type GenericCheck, sideOfCheck } from "./generic-checks.js";
import type { TestPlan } from "./plan.js";

/** What the declaration of an entry or member implies. */

interface Implication {
  /** `should` where the schema only suggests it, so that another spec gets no error. */
  level: RowData["level"];
  concerns(attachment: Attachment): boolean;
}

const must = (concerns: Implication["concerns"]): Implication => ({ level: "must", concerns });
const should = (concerns: Implication["concerns"]): Implication => ({ level: "should", concerns });

const isInRequest = ({ sender }: Attachment) => sender === "client";
const isInResult = ({ carrier }: Attachment) => ["result", "object"].includes(carrier.place);
const isOptional = (each: Attachment, kind: AttachmentKind) =>
  each.kind === kind && !each.isRequired;

const acceptsMissing = (kind: AttachmentKind, isAt: Implication["concerns"]) =>
  should((each) => isAt(each) && isOptional(each, kind));
const refusesInvalid = (kind: AttachmentKind) =>
  should((each) => isInRequest(each) && isOptional(each, kind) && !each.ignoreInvalid);
const ignoresInvalid = (kind: AttachmentKind) =>
  should((each) => isInRequest(each) && each.kind === kind && each.ignoreInvalid === true);

const IMPLICATIONS: Partial<Record<GenericCheck, Implication>> = {
  "silent-to-undeclared": must((each) => !isInRequest(each) && !each.servesUndeclared),
  "accepts-missing-meta": acceptsMissing("meta", isInRequest),
  "accepts-missing-member": acceptsMissing("member", isInRequest),
  "refuses-invalid-meta": refusesInvalid("meta"),
  "refuses-invalid-member": refusesInvalid("member"),
  "ignores-invalid-meta": ignoresInvalid("meta"),
  "ignores-invalid-member": ignoresInvalid("member"),
  "client-silent-to-undeclared": must((each) => isInRequest(each) && !each.servesUndeclared),
  "client-ignores-undeclared-data": should((each) => isInResult(each) && !each.servesUndeclared),
  "client-accepts-missing-meta": acceptsMissing("meta", isInResult),
  "client-accepts-missing-member": acceptsMissing("member", isInResult),
  "client-survives-invalid-data": should(isInResult),
  "client-validates-data": should(isInResult),
};

export interface ImpliedCheck extends Pick<Implication, "level"> {
  /** The names of the definitions that imply it. */
  definitions: string[];
}

export function implicationsOf(schema: ExtensionSchema): Map<GenericCheck, ImpliedCheck> {
  const declared = schema.attachments.filter(({ isImplicit }) => !isImplicit);
  const all = Object.entries(IMPLICATIONS) as Array<[GenericCheck, Implication]>;
  return new Map(
    all.flatMap(([check, { level, concerns }]) => {
      const definitions = declared.filter(concerns).map(({ definition }) => definition.name);
      return definitions.length > 0 ? [[check, { level, definitions }] as const] : [];
    }),
  );
}

/** Those that run without a row, which they do only if there is no checks file. */
export function impliedChecksOf({
  checks,
  schema,
  side,
}: TestPlan): Map<GenericCheck, ImpliedCheck> {
  const all = checks ? [] : [...implicationsOf(schema)];
  return new Map(all.filter(([check]) => sideOfCheck(check) === side));
}
