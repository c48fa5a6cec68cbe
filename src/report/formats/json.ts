import type { Report } from "../finding.js";
import { printable } from "../printable.js";
import type { ReportContext } from "./context.js";

export function formatJson(report: Report, { baseline, note, members }: ReportContext): string {
  const { summary, compared, findings, definitions } = report;
  return printableJson({ baseline, note, summary, compared, findings, definitions, ...members });
}

/** `JSON.stringify` lets some control characters through. Their escapes are valid JSON. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value, null, 2).split("\n").map(printable).join("\n");
}
