import { digestOf } from "../../base/digest.js";
import type { JsonValue } from "../../base/json.js";
import type { Finding } from "../../report/finding.js";
import type { Place } from "../load/node.js";
import { canonical } from "../values.js";
import { hintFor } from "./wording.js";

/** A finding before it has a line and column, which only a file can give. */
export interface Draft extends Omit<Finding, "file" | "line" | "column" | "pointer" | "change"> {
  identity?: Identity;
  place: Place;
  /** Where to point, if more exactly than `place`. */
  keyword?: string;
}

/** What tells one change from every other. */
interface Identity {
  /** The schema text that changed. */
  text(): JsonValue;
  /** What manifests of format 1 made their digests from. */
  format1: JsonValue;
}

export interface FinishOptions {
  /** For schemas that come from no file. */
  withoutPositions?: boolean;
  /** `format-1` gives each `change` as that format had it, to migrate accepted findings. */
  digests?: "format-1" | "none";
}

export function draftError(
  rule: string,
  identity: Identity,
  details: Omit<Draft, "rule" | "severity">,
): Draft {
  return { rule, severity: "error", ...details, hint: hintFor(rule), identity };
}

export function finish(
  { place, keyword, rule, severity, message, hint, identity, ...more }: Draft,
  { withoutPositions, digests }: FinishOptions,
): Finding {
  const { file, pointer } = place;
  const position = !withoutPositions && {
    file: file.source.name,
    ...file.json.locate(keyword ? `${pointer}/${keyword}` : pointer),
  };
  const change =
    identity && digests !== "none"
      ? digestOf(canonical(digests === "format-1" ? [rule, identity.format1] : identity.text()))
      : undefined;
  const finding = { rule, severity, message, hint, ...position, pointer, ...more, change };
  return Object.fromEntries(
    Object.entries(finding).filter(([, value]) => value !== undefined),
  ) as unknown as Finding;
}
