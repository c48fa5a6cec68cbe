import { digestOf } from "../../base/digest.js";
import { InputError } from "../../base/errors.js";
import { type Acceptable, type Candidate, keyOf } from "../../compare/accepted.js";
import type { FindingData } from "../../report/finding.js";

const ID_LENGTH = 7;
const MIN_TYPED_LENGTH = 4;

/** An error that nobody has accepted, with the entry that would cover it. */
export interface OpenError extends Candidate {
  /** The path of the manifest's list that the entry goes into. */
  list: readonly string[];
  /** False while the extension is not published. */
  needsReason: boolean;
  /** The other errors of the same edit, which are accepted with it. */
  restatements: Candidate[];
}

/** Gives what is to report, each error with its id. `findings` are those of `candidates`, after accepting. */
export function withIds(
  findings: readonly FindingData[],
  candidates: readonly Candidate[],
  list: readonly string[],
  needsReason = true,
) {
  const unaccepted = new Map<string, OpenError>();
  const restating = candidates.filter(
    ({ restates }, index) => restates && findings[index]?.severity === "error",
  );
  const open = new Set(
    findings.flatMap(({ severity, change }) => (severity === "error" ? change : [])),
  );
  const named = findings.flatMap((unnamed, index) => {
    const candidate = candidates[index];
    // A sentence that came or changed after its cause was accepted is an error of its own.
    const cause = candidate?.restates;
    if (cause && (unnamed.severity !== "error" || open.has(cause.change))) return [];
    if (!candidate || unnamed.severity !== "error") return unnamed;
    const finding = { ...unnamed, id: idOf(candidate.entry) };
    const restatements = restating.filter(({ restates }) => restates?.change === finding.change);
    const key = keyOf(candidate.entry);
    if (!unaccepted.has(key))
      unaccepted.set(key, { ...candidate, finding, list, needsReason, restatements });
    return finding;
  });
  return { findings: named, unaccepted: [...unaccepted.values()] };
}

/** It stays the same for as long as the change does, and the order of findings plays no part. */
export function idOf(entry: Acceptable): string {
  return digestOf(keyOf(entry)).slice(0, ID_LENGTH);
}

/** The errors with these ids. As in git, the start of an id will do. */
export function selectErrors(errors: readonly OpenError[], ids: readonly string[]): OpenError[] {
  const selected = ids.flatMap((id) => {
    const matches = errors.filter(({ finding }) => finding.id?.startsWith(id.toLowerCase()));
    // Extensions that share a schema have the same error.
    const distinct = new Set(matches.map(({ finding }) => finding.id));
    if (distinct.size === 1 && id.length >= MIN_TYPED_LENGTH) return matches;
    const problem =
      matches.length === 0
        ? `No error has the id "${id}". It may be accepted already, or the change was edited since.`
        : `The id "${id}" is too short to name one error.`;
    throw new InputError(`${problem} Nothing was written. Run \`check\` to see the ids.`);
  });
  return [...new Set(selected)];
}
