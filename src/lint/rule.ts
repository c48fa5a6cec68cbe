import type { TextEdit } from "../base/text-edits.js";
import type { Requirement } from "../extension/requirements/requirements.js";
import type { ExtensionSchema } from "../extension/schema.js";
import type { Span } from "../markdown/model.js";
import { NEWEST_REVISION } from "../mcp/revisions/index.js";
import type { Place } from "../report/finding.js";
import type { Problem } from "../report/problem.js";
import type { RuleInfo } from "../report/rule.js";
import type { SchemaNode, SchemaPlace } from "../schema/load/node.js";
import type { Validate } from "../schema/validate.js";
import type { Spec, SpecPart } from "./spec.js";

export interface SpecRule extends RuleInfo {
  isPerFile?: false;
  check(spec: Spec): Iterable<Problem>;
}

/** It checks each file of a spec alone, while a `SpecRule` sees all of them as one text. */
export interface FileRule extends RuleInfo {
  isPerFile: true;
  check(part: SpecPart): Iterable<Problem>;
}

export function replace({ start, end }: Span, text: string): TextEdit {
  return { start, end, text };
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
  schema: ExtensionSchema;
  /** Those in the file itself, and not in the files that it refers to. */
  subschemas: SchemaNode[];
  validate: Validate;
  /** Each is true only where the engine has proved it. */
  acceptsNothing(node: SchemaNode): boolean;
  acceptsAnything(node: SchemaNode): boolean;
}

/** A problem outside the document, where nothing is fixed. */
type ProblemAt<Where> = Omit<Problem, "at" | "fix"> & { place: Where };

export interface SchemaRule extends RuleInfo {
  check(schema: SchemaUnderCheck): Iterable<ProblemAt<SchemaPlace>>;
}

/** The rows of a checks file, each with what the spec has for it now, if anything. */
export interface Tracing {
  rows: Array<{
    id: string;
    level: string;
    text: string;
    place: Place;
    isTraced: boolean;
    current?: { level: string; text: string; file: string; line: number };
  }>;
  withoutRow: Requirement[];
  /** The rows that the schema gave, and gives no longer. */
  notImplied: Array<{ id: string; place: Place }>;
}

export interface TraceRule extends RuleInfo {
  check(tracing: Tracing): Iterable<ProblemAt<Place>>;
}

/** For examples: a checks file with one row. */
export function checksExample(text: string): string {
  const row = `  - id: answer\n    level: must\n    text: ${text}\n    generic: answers-requests`;
  return `formatVersion: 1\nextension: com.example/tags\nprotocols: [${NEWEST_REVISION.date}]\nrequirements:\n${row}`;
}
