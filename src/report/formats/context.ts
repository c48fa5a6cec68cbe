import type { JsonValue } from "../../base/json.js";
import type { Finding, Severity } from "../finding.js";

/** What every format says about a report besides its findings. */
export interface ReportContext {
  /** The command that made the report, such as `lint`. */
  command: string;
  /** `check`: what the project was compared with. */
  baseline?: string;
  /** One sentence on what was done, or on why nothing was. */
  note?: string;
  /** What a person can do about the findings. Formats for machines leave it out. */
  advice?: string;
}

export const SEVERITIES: readonly Severity[] = ["error", "warning", "info"];

const MAX_NAMES = 5;
const MAX_VALUE_LENGTH = 400;
const MAX_QUOTE_LENGTH = 500;

export function placeOf({ file, line, column }: Finding): string {
  return [file, line, column].filter((part) => part !== undefined).join(":");
}

/** Such as "2 errors, 1 warning". */
export function countFindings(findings: readonly Finding[]): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count ? `${count} ${severity}${count > 1 && severity !== "info" ? "s" : ""}` : [];
  });
  return counts.join(", ") || "No findings";
}

export interface Detail {
  label: string;
  text: string;
  /** Whether `text` is a value to show verbatim, rather than prose. */
  verbatim?: boolean;
}

/** The lines under a finding's message, cut to a readable length. The JSON format has them whole. */
export function detailsOf({ witness, quotes, reaches, hint }: Finding): Detail[] {
  const details: Detail[] = [];
  if (witness) {
    const label =
      witness.validUnder === "old" ? "Old accepts, new rejects" : "New accepts, old rejects";
    details.push({ label, text: showValue(witness.value), verbatim: true });
  }
  if (quotes) details.push(...quoteBoth(quotes.old, quotes.new));
  if (reaches?.length) details.push({ label: "Reaches", text: listNames(reaches) });
  if (hint) details.push({ label: "Fix", text: hint });
  return details;
}

/** The message and its details as plain lines, for formats that have a single text field. */
export function linesOf(finding: Finding): string[] {
  return [finding.message, ...detailsOf(finding).map(({ label, text }) => `${label}: ${text}`)];
}

function quoteBoth(old: string | undefined, now: string | undefined): Detail[] {
  // Two long quotes are cut so that the place where they differ stays in view.
  let same = 0;
  while (old !== undefined && same < old.length && old[same] === now?.[same]) same++;
  const start = same > MAX_QUOTE_LENGTH * 0.8 ? same - MAX_QUOTE_LENGTH / 2 : 0;
  const quote = (label: string, text: string | undefined) =>
    text === undefined
      ? []
      : { label, text: `${start ? "…" : ""}${cut(text.slice(start), MAX_QUOTE_LENGTH)}` };
  return [quote("Old", old), quote("New", now)].flat();
}

function showValue(value: JsonValue): string {
  return cut(JSON.stringify(value), MAX_VALUE_LENGTH);
}

function listNames(names: readonly string[]): string {
  const shown = names.length > MAX_NAMES + 1 ? names.slice(0, MAX_NAMES) : names;
  const rest = names.length - shown.length;
  return `${shown.map((name) => `\`${name}\``).join(", ")}${rest ? ` and ${rest} more` : ""}`;
}

function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "")}…` : text;
}
