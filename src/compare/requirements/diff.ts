import type { Source } from "../../base/source.js";
import { readSpec } from "../../extension/requirements/read/spec.js";
import type { Report } from "../../report/finding.js";
import { findChanges } from "./changes.js";
import { describeChanges } from "./findings.js";

export interface SpecDiffOptions {
  /** The name of the new spec, for the findings' `file`. */
  file?: string;
  /** Leaves the fields in generated tables to a comparison of the schemas that they come from. */
  schemaIsCompared?: boolean;
}

/** Compares the requirements of two specs in Markdown or MDX. Positions are in the new one. */
export function diffSpecs(oldText: string, newText: string, options: SpecDiffOptions = {}): Report {
  const old = { name: "The old spec", text: oldText };
  return compare(old, { name: options.file ?? "The new spec", text: newText }, options);
}

export function diffSpecSources(
  old: Source,
  now: Source,
  options: Omit<SpecDiffOptions, "file"> = {},
): Report {
  return compare(old, now, { ...options, file: now.name });
}

function compare(
  old: Source,
  now: Source,
  { file, schemaIsCompared = false }: SpecDiffOptions,
): Report {
  const [before, after] = [readSpec(old, schemaIsCompared), readSpec(now, schemaIsCompared)];
  const findings = describeChanges(findChanges(before, after), before, after);
  return {
    findings: file === undefined ? findings : findings.map((finding) => ({ ...finding, file })),
  };
}
