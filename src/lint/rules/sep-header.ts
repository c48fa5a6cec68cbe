import { frontMatterLength, type LabelledField } from "../../extension/document/header.js";
import { severityFor } from "../../extension/document/sep.js";
import { SEP_HEADER, SEP_TYPES } from "../../mcp/sep.js";
import { defineMessages, quote } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import { replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const withStatus = (line: string) => `# SEP-0000: Shelves

${line}
- **Type**: Extensions Track
- **Created**: 2026-09-01
- **Author(s)**: Your Name (@handle)
- **Sponsor**: None
- **PR**: None yet`;

/** A list item whose label may have its colon inside the bold, or be spelled another way. */
const FIXABLE = /^\s*[-*+] +(?:\*\*|__)?[\w ()]+(?::(?:\*\*|__)|(?:\*\*|__)? ?:)/;

const say = defineMessages({
  frontMatter: () => ({
    message: "The SEP has no header lines, and MCP's site does not read front matter.",
    hint: `Under the title, write ${SEP_HEADER.map(({ label }) => quote(`- **${label}**: …`)).join(", ")}.`,
  }),
  missing: (label: string, { sample }: { sample: string }) => ({
    message: `The header has no ${quote(label)} line.`,
    hint: `Add ${quote(`- **${label}**: ${sample}`)}.`,
  }),
  unreadable: (label: string, { wanted }: { wanted: string }) => ({
    message: `MCP's site cannot read the ${quote(label)} line in this form.`,
    hint: `Start the line with ${quote(wanted)}.`,
  }),
  empty: (label: string, { sample }: { sample: string }) => ({
    message: `The ${quote(label)} line is empty.`,
    hint: `Fill it in: ${sample}.`,
  }),
  notDate: (value: string) => ({
    message: `${quote(value)} is not a date in the form YYYY-MM-DD.`,
    hint: "Write it like `2026-09-01`.",
  }),
});

export const sepHeader: SpecRule = {
  id: "sep-header",
  severity: "error",
  summary: "A line of a SEP's header is missing, or is not in the form that MCP reads.",
  reason:
    'MCP\'s site matches each line exactly. For `**Status:**` or `**Authors**:` it shows "Unknown", and reports nothing.',
  source: SOURCES.sepRenderer,
  example: {
    language: "markdown",
    bad: withStatus("- **Status:** Draft"),
    good: withStatus("- **Status**: Draft"),
  },
  *check({ sep, document, identifier }) {
    if (!sep) return;
    const { text, lists } = document;
    if (sep.header.size === 0 && frontMatterLength(document) > 0) {
      yield { at: "document", message: say.frontMatter(), severity: severityFor(sep) };
      return;
    }
    for (const { label, sample: usual, hasDefault } of SEP_HEADER) {
      if (hasDefault && sep.predatesTemplate) continue;
      // Only an identifier shows which track the SEP is on.
      const sample = label === "Type" && !identifier ? SEP_TYPES.join(" | ") : usual;
      const field = sep.header.get(label);
      const isListed = lists.some(({ leadIn, parent }) => parent && leadIn === field?.block);
      const problem: Problem | undefined = field
        ? (checkForm(field, label, text) ??
          (isListed ? undefined : checkValue(field, label, sample)))
        : {
            at: "document",
            message: say.missing(label, { sample }),
            severity: hasDefault ? "warning" : undefined,
          };
      if (problem) yield { ...problem, severity: problem.severity ?? severityFor(sep) };
    }
  },
};

function checkForm({ at, block }: LabelledField, label: string, text: string): Problem | undefined {
  const start = Math.max(text.lastIndexOf("\n", at), text.lastIndexOf("\r", at)) + 1;
  const line = text.slice(start, at + 100);
  if (/^\s*-\s*\*\*([^*]+)\*\*:/.exec(line)?.[1] === label) return undefined;
  const wanted = `- **${label}**:`;
  const written = block.item ? FIXABLE.exec(line)?.[0] : undefined;
  return {
    at,
    message: say.unreadable(label, { wanted }),
    fix: written
      ? replace({ start: start + written.search(/\S/), end: start + written.length }, wanted)
      : undefined,
  };
}

function checkValue(
  { at, value, block, span }: LabelledField,
  label: string,
  sample: string,
): Problem | undefined {
  if (!value) return { at, message: say.empty(label, { sample }) };
  if (label !== "Created" || /^(?:TODO|TBD|YYYY-MM-DD)/.test(value)) return undefined;
  const [date] = /^\d{4}-\d\d-\d\d\b/.exec(value) ?? [];
  if (date && new Date(date).toJSON()?.startsWith(date)) return undefined;
  return { at: block.offsetAt(span.start), message: say.notDate(value), severity: "warning" };
}
