import type { JsonValue } from "../base/json.js";
import type { ChangeText } from "./change-text.js";
import type { FindingMessage } from "./message.js";
import { summarize } from "./summary.js";

/** The worst comes first. */
export const SEVERITIES = ["error", "warning", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** A value that one of two schemas accepts and the other rejects. */
export interface Witness {
  value: JsonValue;
  validUnder: "old" | "new";
}

/** A further place that a finding is about. */
export interface Place {
  file?: string;
  line?: number;
  column?: number;
  /** Specs: the heading above it. */
  section?: string;
}

export interface Finding {
  /** A kebab-case id from the rule catalogue. It never changes. */
  rule: string;
  severity: Severity;
  /** What is wrong, in plain text. Names from the input are in backticks. */
  message: string;
  /** What to do about it. */
  hint?: string;
  file?: string;
  /** Counted from 1. */
  line?: number;
  /** Counted from 1, in UTF-16 code units. */
  column?: number;
  /** Further places with the same cause, so that one cause is one finding. */
  also?: Place[];
  /** Schemas: the definition that holds the edit, or `#` for the root. */
  definition?: string;
  /** Schemas: the JSON pointer of the edit. */
  pointer?: string;
  /** Schemas: the other definitions that the edit reaches. */
  reaches?: string[];
  witness?: Witness;
  /** Specs: the heading above the requirement. */
  section?: string;
  /** Specs: the requirement before and after. */
  quotes?: { old?: string; new?: string };
  /**
   * Comparisons: a digest of this one change, from the old and new content at its place. It is
   * independent of line numbers, annotations and the wording of `message`.
   */
  change?: string;
  /** `check`: the short name by which `--accept` knows this error. */
  id?: string;
  /** `verify`: the requirement, as the spec words it. */
  requirement?: string;
  /** `verify`: what was sent and received, a line for each message. */
  exchange?: string[];
  /** `verify`: a command that tests just this again. */
  repeat?: string;
  /** Whether `lint --fix` fixes it. */
  fixable?: boolean;
}

/** A part of an extension that has changed. */
export interface Subject {
  /** A kind of feature, or `definition`, `field`, `variant`, `value`, `constant`, `section` or `file`. */
  kind: string;
  name: string;
  /** How a sentence names it, such as "client setting `region`". */
  label: string;
  description?: string;
  /** The paths of the other places with the same edit. */
  copies?: string[];
}

export type SummaryGroup = "broken" | "changed" | "deprecated" | "added" | "informative";

/** What a change does to an extension. A break that was accepted or allowed is still `broken`. */
export type Summary = Record<SummaryGroup, Array<Pick<Subject, "kind" | "name">>>;

/** A finding before it has its words. Everything that decides works on these. */
export interface FindingData extends Omit<Finding, "message" | "hint"> {
  message: FindingMessage;
  /** Comparisons: what `change` is a digest of. */
  readChange?(): ChangeText;
  /** Comparisons: what it is about, where `definition` or `section` does not name that. */
  subjects?: Subject[];
  /** Comparisons: it is a break, but was accepted or comes with a version change. */
  isAllowed?: boolean;
  /** Comparisons: only readers see a difference. */
  isInformative?: boolean;
}

export function wordFinding(finding: FindingData): Finding {
  const { rule, severity, message, readChange, subjects, isAllowed, isInformative, ...rest } =
    finding;
  const { message: text, hint } = message.word();
  return { rule, severity, message: text, ...(hint !== undefined && { hint }), ...rest };
}

export function wordReport(report: Report<FindingData>): Report {
  const summary = report.compared && summarize(report.findings);
  return { ...(summary && { summary }), ...report, findings: report.findings.map(wordFinding) };
}

/** Whether some value exists that one schema accepts and the other rejects. */
export type Answer =
  { result: "yes"; witness: JsonValue } | { result: "no" } | { result: "unknown"; reason: string };

/** Why a definition passes although it narrowed or widened. docs/schema-diff.md explains each. */
export type PassReason =
  "new-property" | "object-opened" | "base-only" | "new-message" | "envelope" | "nullable";

export interface DefinitionResult {
  name: string;
  /** Is some value valid under the old schema and invalid under the new one? */
  narrowed: Answer;
  /** Is some value valid under the new schema and invalid under the old one? */
  widened: Answer;
  /** Present exactly when an answer is `yes` and no error is in, or reaches, the definition. */
  allowed?: PassReason[];
}

/** How much a comparison looked at, so that a pass can be told from an empty run. */
export interface Compared {
  definitions?: number;
  requirements?: number;
  /** TypeScript declarations in a spec. */
  declarations?: number;
  /** The files of a spec. */
  files?: number;
}

export interface Report<Item = Finding> {
  /** Comparisons only, and only if something has changed. */
  summary?: Summary;
  /** Comparisons only. */
  compared?: Compared;
  findings: Item[];
  /** Present for schemas only. */
  definitions?: DefinitionResult[];
}
