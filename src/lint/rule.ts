import type { JsonObject } from "../base/json.js";
import type { Span } from "../markdown/model.js";
import type { Severity } from "../report/finding.js";
import type { RuleInfo } from "../report/rule.js";
import type { OpenSchema } from "../schema/validate.js";
import type { Spec } from "./spec.js";

/** Replaces a span of offsets. */
export interface Edit extends Span {
  text: string;
}

export interface Problem {
  /** An offset; `"document"` for what is missing from the document as a whole. */
  at: number | "document";
  message: string;
  hint: string;
  /** Only where no other repair could be right. */
  fix?: Edit;
  /** For a case that is less certain or less harmful than the rule's usual one. */
  severity?: Exclude<Severity, "error">;
}

export interface LintRuleInfo extends RuleInfo {
  example: RuleInfo["example"] & {
    /** The names of the two files, where the rule depends on them. */
    files?: { bad: string; good: string };
    /** The schema that both are checked against. */
    schema?: string;
  };
}

export interface SpecRule extends LintRuleInfo {
  check(spec: Spec): Iterable<Problem>;
}

export function replace({ start, end }: Span, text: string): Edit {
  return { start, end, text };
}

const MAX_QUOTED_LENGTH = 120;

/** A name from the input, as messages show it. */
export function quote(name: string | number): string {
  const text = String(name).replaceAll("`", "'");
  return `\`${text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text}\``;
}

/** For examples: a fenced block of JSON. */
export function jsonFence(json: string): string {
  return `\`\`\`json\n${json}\n\`\`\``;
}

/** For examples: a table with one error. */
export function errorTable(code: number): string {
  return `| Code | Name |\n| --- | --- |\n| ${code} | Shelf full |`;
}

/** A schema under check, with every subschema that it holds. */
export interface SchemaUnderCheck {
  schema: OpenSchema;
  subschemas: Array<{ pointer: string; value: JsonObject }>;
}

export interface SchemaProblem extends Omit<Problem, "at" | "fix"> {
  pointer: string;
  /** Where it is, if that may be in a file that the schema refers to. */
  elsewhere?: { file: string; line: number; column: number };
}

export interface SchemaRule extends LintRuleInfo {
  check(subject: SchemaUnderCheck): Iterable<SchemaProblem>;
}
