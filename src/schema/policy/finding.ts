import { createHash } from "node:crypto";
import type { JsonValue } from "../../base/json.js";
import type { Finding } from "../../report/finding.js";
import type { Place } from "../load/node.js";
import { canonical } from "../values.js";
import { hintFor } from "./wording.js";

/** A finding before it has a line and column, which only a file can give. */
export interface Draft extends Omit<Finding, "file" | "line" | "column" | "pointer"> {
  place: Place;
  /** Where to point, if more exactly than `place`. */
  keyword?: string;
}

export function draftError(
  rule: string,
  content: JsonValue,
  details: Omit<Draft, "rule" | "severity">,
): Draft {
  const change = createHash("sha256")
    .update(canonical([rule, content]))
    .digest("hex")
    .slice(0, 16);
  return { rule, severity: "error", ...details, hint: hintFor(rule), change };
}

export function finish(
  { place, keyword, rule, severity, message, hint, ...more }: Draft,
  withPosition: boolean,
): Finding {
  const { file, pointer } = place;
  const position = withPosition && {
    file: file.source.name,
    ...file.json.locate(keyword ? `${pointer}/${keyword}` : pointer),
  };
  const finding = { rule, severity, message, hint, ...position, pointer, ...more };
  return Object.fromEntries(
    Object.entries(finding).filter(([, value]) => value !== undefined),
  ) as unknown as Finding;
}
