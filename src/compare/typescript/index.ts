import type { FindingData } from "../../report/finding.js";
import type { Schema } from "../../schema/load/node.js";
import { isFromTypeScript } from "../../schema/typescript/load.js";
import { compareConstants } from "./constants.js";
import { compareEnums } from "./enums.js";
import { resolveEnvelopes } from "./envelopes.js";
import { noteUnfollowedImports } from "./imports.js";
import { separateChangedInputs } from "./opaque-inputs.js";
import { listOtherWords } from "./words.js";

/** Settles which of the parts that are known only as text are the same in both schemas. */
export function matchOpaqueParts(old: Schema, now: Schema): void {
  if (!isFromTypeScript(old) || !isFromTypeScript(now)) return;
  resolveEnvelopes(old, now);
  separateChangedInputs(old, now);
}

/** What TypeScript says and its JSON Schema does not. */
export function compareTypeScript(old: Schema, now: Schema, isPartOfSpec: boolean): FindingData[] {
  if (!isFromTypeScript(old) || !isFromTypeScript(now)) return [];
  const values = [...compareConstants(old, now), ...compareEnums(old, now)];
  return [
    ...values,
    ...(isPartOfSpec ? [] : listOtherWords({ old, new: now }, values)),
    ...noteUnfollowedImports(old, now),
  ];
}
