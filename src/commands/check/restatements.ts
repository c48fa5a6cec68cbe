import type { Extension } from "../../extension/extension.js";
import { settingsOf } from "../../extension/schema.js";
import type { Peer } from "../../mcp/peers.js";
import type { FindingData } from "../../report/finding.js";
import { labelOf } from "../../schema/values.js";

const CODE_SPAN = /`([^`]+)`/g;
const PEER = /\b(?:client|server)(?=s?\b)/i;

/**
 * A newly required setting shows in the schema and as a MUST in the spec, and is one edit. Gives
 * the schema's finding for each added MUST that names this setting alone, and no other peer first.
 * That only groups them: the MUST is quoted, and is accepted by its own words.
 */
export async function findRestatements(
  findings: readonly FindingData[],
  now: Extension,
): Promise<Map<FindingData, FindingData>> {
  const required = findings.filter(({ rule }) => rule === "required-added");
  const causes = new Map<FindingData, FindingData>();
  for (const finding of required.length > 0 ? findings : []) {
    if (finding.rule !== "requirement-added" || finding.severity !== "error") continue;
    const text = finding.quotes?.new ?? "";
    const [name, ...others] = new Set([...text.matchAll(CODE_SPAN)].map(([, code]) => code));
    const { schema } = now;
    if (!schema || !name || others.length > 0 || text.includes("\n")) continue;
    const named = PEER.exec(text.replace(CODE_SPAN, ""))?.[0].toLowerCase() as Peer | undefined;
    const paths = (named ? settingsOf(schema, named) : schema.settings).map(
      (owner) => owner.name + labelOf(name),
    );
    const cause = required.find(({ message }) =>
      paths.some((path) => message.subject.includes(path)),
    );
    if (cause) causes.set(finding, cause);
  }
  return causes;
}

/** Shows under a finding the sentences that restate it, and their places. */
export function withRestatements(
  finding: FindingData,
  causes: ReadonlyMap<FindingData, FindingData>,
): FindingData {
  const restating = [...causes].flatMap(([each, cause]) => (cause === finding ? each : []));
  if (restating.length === 0) return finding;
  const places = restating.map(({ file, line, column, section }) => ({
    file,
    line,
    column,
    section,
  }));
  return {
    ...finding,
    quotes: { new: restating.map(({ quotes }) => quotes?.new).join("\n") },
    also: [...(finding.also ?? []), ...places],
  };
}
