import type { Finding } from "../finding.js";
import { cut, type DiffRun, diffWords, markLines, PLAIN_MARKS } from "../word-diff.js";
import { placeOf } from "./context.js";

const MAX_NAMES = 5;
const MAX_VALUE_LENGTH = 400;
const MAX_QUOTE_LENGTH = 500;

export interface Detail {
  label: string;
  /** Only a word diff has more than one run. */
  runs: DiffRun[];
  /** Whether the text is a value to show verbatim, rather than prose. */
  verbatim?: boolean;
}

/** What goes under a finding's message, cut to a readable length. The JSON format has it whole. */
export function detailsOf(finding: Finding): Detail[] {
  const { witness, quotes, reaches, also, file, hint, requirement, exchange, repeat } = finding;
  const details: Detail[] = [];
  if (requirement) details.push(detail("Requirement", cut(requirement, MAX_QUOTE_LENGTH)));
  if (exchange?.length)
    details.push({ ...detail("Exchange", exchange.join("\n")), verbatim: true });
  if (witness) {
    const label =
      witness.validUnder === "old" ? "Old accepts, new rejects" : "New accepts, old rejects";
    const value = cut(JSON.stringify(witness.value), MAX_VALUE_LENGTH);
    details.push({ ...detail(label, value), verbatim: true });
  }
  if (quotes) details.push(...describeQuotes(quotes.old, quotes.new));
  if (reaches?.length) details.push(detail("Reaches", list(reaches.map((name) => `\`${name}\``))));
  if (also?.length) {
    const places = also.map((place) =>
      [placeOf({ ...place, file: place.file ?? file }), place.section].filter(Boolean).join(" in "),
    );
    details.push(detail("Also at", list(places)));
  }
  if (hint) details.push(detail("Fix", hint));
  if (repeat) details.push({ ...detail("Repeat", repeat), verbatim: true });
  return details;
}

/** The message and its details as plain lines, for formats that have a single text field. */
export function linesOf(finding: Finding): string[] {
  return [
    finding.message,
    ...detailsOf(finding).flatMap(({ label, runs }) => {
      const lines = markLines(runs, PLAIN_MARKS);
      return lines.length > 1 ? [`${label}:`, ...lines] : `${label}: ${lines[0]}`;
    }),
    ...(finding.id ? [`Id: ${finding.id}`] : []),
  ];
}

function detail(label: string, text: string): Detail {
  return { label, runs: [{ kind: "same", text }] };
}

function describeQuotes(old: string | undefined, now: string | undefined): Detail[] {
  const runs = old !== undefined && now !== undefined && diffWords(old, now);
  if (runs) return [{ label: "Diff", runs }];
  // Two long quotes are cut so that the place where they differ stays in view.
  let same = 0;
  while (old !== undefined && same < old.length && old[same] === now?.[same]) same++;
  const start = same > MAX_QUOTE_LENGTH * 0.8 ? same - MAX_QUOTE_LENGTH / 2 : 0;
  const quote = (label: string, text: string | undefined) =>
    text === undefined
      ? []
      : detail(label, `${start ? "…" : ""}${cut(text.slice(start), MAX_QUOTE_LENGTH)}`);
  return [quote("Old", old), quote("New", now)].flat();
}

function list(items: readonly string[]): string {
  const shown = items.length > MAX_NAMES + 1 ? items.slice(0, MAX_NAMES) : items;
  const rest = items.length - shown.length;
  return `${shown.join(", ")}${rest ? ` and ${rest} more` : ""}`;
}
