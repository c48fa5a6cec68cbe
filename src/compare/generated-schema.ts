import { mapSource, type Source } from "../base/source.js";
import { type FindingData, type Report, SEVERITIES } from "../report/finding.js";

const CLOSING = /("(?:additionalProperties|unevaluatedProperties)"\s*:\s*)false/g;

/** The schema as peers that ignore unknown keys read it. Every line and column stays. */
export function withOpenObjects(source: Source): Source {
  return mapSource(source, (text) => text.replace(CLOSING, "$1true "));
}

/**
 * One report for a TypeScript source and the JSON generated from it. An edit that both show is
 * reported in the source, where it was made, unless the JSON says more about it.
 */
export function mergeWithSource(
  json: Report<FindingData>,
  source: Report<FindingData>,
): Report<FindingData> {
  const inJson = json.findings.filter(
    (finding) =>
      !source.findings.some((twin) => twin.rule === finding.rule && covers(twin, finding)),
  );
  const inSource = source.findings.filter(
    (finding) => !inJson.some((twin) => covers(twin, finding)),
  );
  return { ...source, ...json, findings: [...inSource, ...inJson] };
}

/** A generator may copy a definition into those that use it, so the pointers can differ. */
export function covers(twin: FindingData, finding: FindingData): boolean {
  const reached = new Set(definitionsOf(twin));
  const [field, twinField] = [fieldOf(finding), fieldOf(twin)];
  // An edit that is only listed is not told by another finding of its definition, unless of its field.
  const isListed = /^schema-(?:added|deprecated|edited)$/.test(finding.rule);
  if (isListed && twin.rule !== finding.rule && (field === undefined || twin.severity === "info")) {
    return false;
  }
  const isSamePlace =
    field === twinField ||
    finding.rule === "unproven" ||
    (twin.rule === finding.rule && (field === undefined || twinField === undefined));
  return (
    isSamePlace &&
    SEVERITIES.indexOf(twin.severity) <= SEVERITIES.indexOf(finding.severity) &&
    definitionsOf(finding).some((name) => reached.has(name))
  );
}

function definitionsOf({ definition, reaches = [] }: FindingData): string[] {
  return definition === undefined ? reaches : [definition, ...reaches];
}

function fieldOf({ pointer = "" }: FindingData): string | undefined {
  return /^.*\/properties\/([^/]+)/.exec(pointer)?.[1];
}
