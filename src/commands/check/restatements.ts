import type { Extension } from "../../extension/extension.js";
import { settingsOf } from "../../extension/schema.js";
import type { Peer } from "../../mcp/peers.js";
import type { FindingData } from "../../report/finding.js";

/** What `add setting --required` writes. Other words may ask for more than the schema does. */
const DECLARES_SETTING = /^A (client|server) MUST declare `([^`]+)`\.?$/;

/**
 * A newly required setting shows in the schema and as a MUST in the spec, and is one edit. Gives
 * the schema's finding for each of `findings` that is such a MUST.
 */
export async function findRestatements(
  findings: readonly FindingData[],
  now: Extension,
): Promise<Map<FindingData, FindingData>> {
  const required = findings.filter(({ rule }) => rule === "required-added");
  const causes = new Map<FindingData, FindingData>();
  for (const finding of required.length > 0 ? findings : []) {
    const [, peer, name = ""] = DECLARES_SETTING.exec(finding.quotes?.new ?? "") ?? [];
    if (finding.rule !== "requirement-added" || !peer || !now.schema) continue;
    const { labelOf } = await import("../../schema/policy/routes.js");
    const paths = settingsOf(now.schema, peer as Peer).map((owner) => owner.name + labelOf(name));
    const cause = required.find(({ message }) =>
      paths.some((path) => message.subject.includes(path)),
    );
    if (cause) causes.set(finding, cause);
  }
  return causes;
}

/** Lists under a finding the places that restate it. */
export function withRestatements(
  finding: FindingData,
  causes: ReadonlyMap<FindingData, FindingData>,
): FindingData {
  const places = [...causes].flatMap(([{ file, line, column, section }, cause]) =>
    cause === finding ? { file, line, column, section } : [],
  );
  return places.length > 0 ? { ...finding, also: [...(finding.also ?? []), ...places] } : finding;
}
