import type { ChangeText } from "../../report/change-text.js";
import type { FindingData } from "../../report/finding.js";
import type { SchemaPlace } from "../load/node.js";

/** A finding before it has a line and column, which only a file can give. */
export interface Draft
  extends Omit<FindingData, "file" | "line" | "column" | "pointer" | "change"> {
  place: SchemaPlace;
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
  return { rule, severity: "error", ...details, readChange };
}

export function finish(
  { place, keyword, rule, severity, message, ...more }: Draft,
  { withoutPositions }: FinishOptions,
): FindingData {
  const { file, pointer } = place;
  const position = !withoutPositions && {
    file: file.source.name,
    ...file.json.locate(keyword ? `${pointer}/${keyword}` : pointer),
  };
  const finding = { rule, severity, message, ...position, pointer, ...more };
  const defined: Record<string, unknown> = {};
  for (const key in finding) {
    const value = finding[key as keyof typeof finding];
    if (value !== undefined) defined[key] = value;
  }
  return defined as unknown as FindingData;
}
