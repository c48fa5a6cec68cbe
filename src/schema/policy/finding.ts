import type { ChangeText } from "../../report/change-text.js";
import type { Finding } from "../../report/finding.js";
import type { Place } from "../load/node.js";
import { hintFor } from "./wording.js";

/** A finding before it has a line and column, which only a file can give. */
export interface Draft extends Omit<Finding, "file" | "line" | "column" | "pointer" | "change"> {
  place: Place;
  /** Where to point, if more exactly than `place`. */
  keyword?: string;
}

export interface FinishOptions {
  /** For schemas that come from no file. */
  withoutPositions?: boolean;
}

export function draftError(
  rule: string,
  readChange: () => ChangeText,
  details: Omit<Draft, "rule" | "severity">,
): Draft {
  return { rule, severity: "error", ...details, hint: hintFor(rule), readChange };
}

export function finish(
  { place, keyword, rule, severity, message, hint, ...more }: Draft,
  { withoutPositions }: FinishOptions,
): Finding {
  const { file, pointer } = place;
  const position = !withoutPositions && {
    file: file.source.name,
    ...file.json.locate(keyword ? `${pointer}/${keyword}` : pointer),
  };
  const finding = { rule, severity, message, hint, ...position, pointer, ...more };
  return Object.fromEntries(
    Object.entries(finding).filter(([, value]) => value !== undefined),
  ) as unknown as Finding;
}
