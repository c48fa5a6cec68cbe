import type { Source } from "../../base/source.js";
import { readRequirements } from "../../extension/requirements/read/spec.js";
import { readSpecFile, type SpecFile } from "../../extension/spec.js";
import type { Report } from "../../report/finding.js";
import type { EditionOptions } from "../editions.js";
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
  const old = readSpecFile({ name: "The old spec", text: oldText });
  const now = readSpecFile({ name: options.file ?? "The new spec", text: newText });
  return compareSpecs(old, now, options);
}

export function diffSpecSources(old: Source, now: Source): Report {
  return compareSpecs(readSpecFile(old), readSpecFile(now), { file: now.name });
}

export function compareSpecs(
  old: SpecFile,
  now: SpecFile,
  { file, schemaIsCompared = false, format1Digests }: SpecDiffOptions & EditionOptions,
): Report {
  const before = readRequirements(old, schemaIsCompared);
  const after = readRequirements(now, schemaIsCompared);
  const findings = describeChanges(findChanges(before, after), before, after, format1Digests);
  return {
    findings: file === undefined ? findings : findings.map((finding) => ({ ...finding, file })),
  };
}
