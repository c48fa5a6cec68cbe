import { titleOf } from "../../extension/document/header.js";
import { severityFor } from "../../extension/document/sep.js";
import { DRAFT_SEP_NUMBER } from "../../mcp/sep.js";
import { defineMessages, quote } from "../../report/message.js";
import { replace, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const HEADER = "\n\n- **Type**: Extensions Track\n- **Sponsor**: None";

const say = defineMessages({
  unreadable: ({ wanted }: { wanted: string }) => ({
    message: "MCP's site cannot read this SEP's title.",
    hint: `Start the document with ${quote(`# ${wanted}`)} and the title.`,
  }),
});

export const sepTitle: SpecRule = {
  id: "sep-title",
  severity: "error",
  summary: "A SEP's title is not `# SEP-NUMBER: Title`.",
  reason: 'MCP\'s site shows a SEP with any other first heading as "Untitled".',
  source: SOURCES.sepRenderer,
  example: {
    language: "markdown",
    bad: `# SEP 0000 - Shelves${HEADER}`,
    good: `# SEP-0000: Shelves${HEADER}`,
  },
  *check({ sep, document }) {
    if (!sep) return;
    const section = titleOf(document);
    const heading = section?.heading;
    const line = heading ? document.text.slice(section.start, heading.end) : "";
    if (/^#\s+SEP-\d+:\s+\S/.test(line)) return;
    const [prefix = "", number] =
      /^SEP[ -]?(\d+) ?(?:[:–—-] ?)?(?=\p{L})/iu.exec(heading?.text ?? "") ?? [];
    const wanted = `SEP-${number ?? /^\d+/.exec(sep.fileName ?? "")?.[0] ?? DRAFT_SEP_NUMBER}: `;
    const isFixable = heading && number && line.startsWith(`# ${prefix}`);
    yield {
      at: heading?.start ?? "document",
      message: say.unreadable({ wanted }),
      fix: isFixable
        ? replace({ start: heading.start, end: heading.start + prefix.length }, wanted)
        : undefined,
      severity: severityFor(sep),
    };
  },
};
