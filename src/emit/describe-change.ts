import type { Acceptance } from "../compare/accepted.js";
import type { Finding } from "../report/finding.js";
import { codeSpan, markdownProse } from "../report/markdown-text.js";
import { printable } from "../report/printable.js";

const SPAN_OR_KEYWORD =
  /`[^`]*`|\b((?:MUST|SHALL|SHOULD)(?: NOT)?|(?:NOT )?RECOMMENDED|REQUIRED|MAY|OPTIONAL)\b/g;

/**
 * A finding as an item of a Markdown list, for readers of the changelog or the spec. Keywords and
 * quotes are set as code: in a spec's prose, they would be requirements again.
 */
export function describeChange(finding: Finding, accepted: readonly Acceptance[] = []): string {
  const { rule, change, quotes, witness } = finding;
  const prose = (text: string) =>
    markdownProse(
      text.replace(SPAN_OR_KEYWORD, (match, keyword) => (keyword ? `\`${keyword}\`` : match)),
    );
  const quoted = (sign: string, text: string | undefined) =>
    text ? `${sign} ${printable(text.replace(/\s+/g, " "))}` : [];
  const reason = accepted.find((entry) => entry.rule === rule && entry.change === change)?.reason;
  const verdict = witness?.validUnder === "old" ? "No longer valid" : "Newly valid";
  const details = [
    quotes ? ["```diff", quoted("-", quotes.old), quoted("+", quotes.new), "```"] : [],
    witness ? `- ${verdict}: ${codeSpan(JSON.stringify(witness.value))}` : [],
    reason ? `- ${prose(`Accepted: ${reason}`)}` : [],
  ];
  return [`- ${prose(placeOf(finding) + finding.message)}`, ...details.flat(2)].join("\n  ");
}

function placeOf({ section, definition, message }: Finding): string {
  if (section) return /^[a-z]\S*$/.test(section) ? `\`${section}\`: ` : `${section}: `;
  return definition && !message.includes(definition) ? `\`${definition}\`: ` : "";
}
