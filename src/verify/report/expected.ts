import * as v from "valibot";
import type { Position } from "../../base/positions.js";
import type { Source } from "../../base/source.js";
import { datesOf, SUPPORTED_REVISIONS } from "../../mcp/revisions/index.js";
import type { FindingData } from "../../report/finding.js";
import { defineMessages, quote } from "../../report/message.js";
import { TRANSPORTS } from "../file/format.js";
import { parseAs, readYaml } from "../file/yaml.js";
import { GENERIC_CHECKS } from "../generic-checks.js";
import type { TestPlan } from "../plan.js";
import { isLeftOpen, type TestResult, type Verification } from "../results.js";

/** The official suite's baseline, with a revision or a transport in the place of a scenario. */
const baselineSchema = v.nullable(
  v.strictObject(
    { server: v.nullish(v.array(v.string())), client: v.nullish(v.array(v.string())) },
    "Expected lists under `server` and `client`",
  ),
);

export interface ExpectedFailure extends Position {
  file: string;
  id: string;
  /** The revision and transport that it is limited to, if any. */
  scopes: string[];
}

export function readExpectedFailures(
  source: Source,
  { side, rows, revisions, checks }: TestPlan,
): ExpectedFailure[] {
  const yaml = readYaml(source);
  const ids = new Set([...rows.map(({ id }) => id), ...Object.keys(GENERIC_CHECKS)]);
  const dates = [...datesOf([...SUPPORTED_REVISIONS, ...revisions]), ...(checks?.protocols ?? [])];
  const known = [...new Set(dates.sort()), ...TRANSPORTS];
  return (parseAs(baselineSchema, yaml)?.[side] ?? []).map((entry, index) => {
    const scopes = entry.split(":");
    // checks.json has the ids with the SEP's prefix.
    const named = scopes.pop() ?? "";
    const id = ids.has(named) ? named : named.replace(/^sep-\d+-/, "");
    const path = [side, index];
    if (!ids.has(id)) throw yaml.errorAt(path, `No requirement has the id ${quote(id)}.`);
    const stray = scopes.find((scope) => !known.includes(scope));
    if (stray !== undefined) {
      throw yaml.errorAt(path, `${quote(stray)} is none of ${known.join(", ")}.`);
    }
    return { file: source.name, ...yaml.locate(path), id, scopes };
  });
}

const say = defineMessages({
  passed: (id: string) => ({
    message: `\`${id}\` is listed as an expected failure, but passed.`,
    hint: "Remove it.",
  }),
});

export function isListedIn(
  { id, scopes }: ExpectedFailure,
  requirement: string,
  { revision, transport }: TestResult,
): boolean {
  return id === requirement && scopes.every((scope) => scope === revision || scope === transport);
}

/** Marks the failures that are listed. An entry that passes is an error, so that the list shrinks. */
export function applyExpected(
  verification: Verification,
  entries: ExpectedFailure[],
): FindingData[] {
  return entries.flatMap((entry): FindingData | [] => {
    const { id, scopes: _scopes, ...place } = entry;
    const results = verification.requirements.flatMap((requirement) =>
      requirement.results.filter((result) => isListedIn(entry, requirement.id, result)),
    );
    const failed = results.filter(({ verdict }) => verdict === "failed");
    for (const result of failed) result.isExpected = true;
    // It also excuses a MUST that errors left untested, and may be for a run that was cut short.
    const isNeeded =
      failed.length > 0 || results.some((each) => isLeftOpen(each, verification.runs));
    if (isNeeded || !results.some(({ verdict }) => verdict === "passed")) return [];
    return { rule: "unexpected-pass", severity: "error", message: say.passed(id), ...place };
  });
}
