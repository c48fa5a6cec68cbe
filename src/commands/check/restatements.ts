import type { Extension } from "../../extension/extension.js";
import { settingsOf } from "../../extension/schema.js";
import type { Peer } from "../../mcp/peers.js";
import type { FindingData } from "../../report/finding.js";
import { labelOf } from "../../schema/values.js";

const CODE_SPAN = /`([^`]+)`/g;
/** Beside the setting, such a name may be a second thing that the sentence asks for. */
const PLAIN_NAME =
  /^(?!(?:true|false|null|string|number|integer|boolean|object|array)$)[a-z][\w-]*$/;
const PEER = /\b(?:client|server)(?=s?\b)/i;

/**
 * A newly required setting shows in the schema and as a MUST in the spec, and is one edit. Gives
 * the schema's finding for each added MUST that names this setting, and no other peer first.
 * That only groups them: the MUST is quoted, and is accepted by its own words.
 */
export function findRestatements(
  findings: readonly FindingData[],
  now: Extension,
): Map<FindingData, FindingData> {
  const required = findings.filter(({ rule }) => rule === "required-added");
  const causes = new Map<FindingData, FindingData>();
  for (const finding of required.length > 0 ? findings : []) {
    if (finding.rule !== "requirement-added" || finding.severity !== "error") continue;
    const text = finding.quotes?.new ?? "";
    const { schema } = now;
    if (!schema || text.includes("\n")) continue;
    const named = PEER.exec(text.replace(CODE_SPAN, ""))?.[0].toLowerCase() as Peer | undefined;
    const owners = named ? settingsOf(schema, named) : schema.settings;
    const causeOf = (name: string) =>
      required.find(({ message }) =>
        owners.some((owner) => message.subject.includes(owner.name + labelOf(name))),
      );
    const names = [...text.matchAll(CODE_SPAN)].map(([, code = ""]) => code);
    if (names.some((name) => PLAIN_NAME.test(name) && !causeOf(name))) continue;
    const cause = names.map(causeOf).find(Boolean);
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
