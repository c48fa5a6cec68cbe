import { applyTextEdits } from "../../base/text-edits.js";
import type { AcceptedReason } from "../../compare/accepted.js";
import { maskCode } from "../../extension/prose/blocks.js";
import { findKeywords } from "../../extension/prose/keywords.js";
import type { FindingData } from "../../report/finding.js";
import { markdownProse } from "../../report/markdown-text.js";

/** A longer quote is a table, an example or a whole section, which reads better in the spec. */
const MAX_QUOTE_LENGTH = 400;

/**
 * A finding as an item of a Markdown list, for implementers: without the witness and the hint,
 * which are for the author. Keywords are set as code, or in a spec they would be requirements again.
 */
export function describeChange(
  finding: FindingData,
  accepted: readonly AcceptedReason[] = [],
): string {
  const { rule, change, quotes = {} } = finding;
  const reason = accepted.find((entry) => entry.rule === rule && entry.change === change)?.reason;
  const isQuotable = [quotes.old, quotes.new].every((text = "") => text.length <= MAX_QUOTE_LENGTH);
  const details = Object.entries({
    ...(isQuotable && { Before: asSentences(quotes.old), Now: asSentences(quotes.new) }),
    Accepted: reason,
  }).flatMap(([label, text]) => (text ? `- ${asProse(`${label}: ${text}`)}` : []));
  return [`- ${asProse(locationPrefix(finding) + summaryOf(finding))}`, ...details].join("\n  ");
}

function summaryOf({ rule, message }: FindingData): string {
  // That message says where the comparison gave up.
  return rule === "unproven" ? "The schema changed, and may accept other values." : message.text;
}

/** A quote has a line for each requirement, and those from a list may lack a full stop. */
function asSentences(quote = ""): string {
  return quote.replace(/(?<![.:;,\s])\n(?=\p{Lu})/gu, ". ");
}

function asProse(text: string): string {
  const edits = findKeywords(maskCode(text)).map(({ start, end, term }) => ({
    start,
    end,
    text: `\`${term}\``,
  }));
  return markdownProse(applyTextEdits(text, edits));
}

function locationPrefix({ rule, message, section, definition }: FindingData): string {
  if (section) return /^[a-z]\S*$/.test(section) ? `\`${section}\`: ` : `${section}: `;
  const isNamed =
    rule !== "unproven" && message.subject.some((path) => path.split(/[.[]/)[0] === definition);
  return definition && !isNamed ? `\`${definition}\`: ` : "";
}
