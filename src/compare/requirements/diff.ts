import type { Source } from "../../base/source.js";
import { readRequirements } from "../../extension/requirements/read/spec.js";
import { readSpecFile, type SpecFile } from "../../extension/spec.js";
import type { Report } from "../../report/finding.js";
import { compareDeclarations } from "../declarations.js";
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
  return (({ findings, ...report }) => ({
    ...report,
    findings: findings.map(({ file, ...finding }) =>
      options.file ? { ...finding, file } : finding,
    ),
  }))(compareSpecs([old], [now], options));
}

export function diffSpecSources(old: readonly Source[], now: readonly Source[]): Report {
  return compareSpecs(old.map(readSpecFile), now.map(readSpecFile), {});
}

export function compareSpecs(
  old: readonly SpecFile[],
  now: readonly SpecFile[],
  { schemaIsCompared = false, format1Digests }: SpecDiffOptions & EditionOptions,
): Report {
  const empty = readSpecFile({ name: "", text: "" });
  const positions = [...(old.length > now.length ? old : now).keys()];
  const findings = positions.flatMap((at) => {
    const before = readRequirements(old[at] ?? empty, schemaIsCompared);
    const after = readRequirements(now[at] ?? empty, schemaIsCompared);
    const file = (now[at] ?? old[at])?.name;
    const found = describeChanges(findChanges(before, after), before, after, format1Digests);
    return found.map((finding) => ({ ...finding, file }));
  });
  const types = compareDeclarations(old, now);
  return { ...types, findings: [...findings, ...types.findings] };
}
