import { proseUnder } from "../../extension/document/prose.js";
import { findSepSection } from "../../extension/document/sep.js";
import type { ProseBlock } from "../../markdown/model.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const OWNERS = [
  { label: "Working Group", pattern: /(?:[Ww]orking|[Ii]nterest) [Gg]roup|\b[WI]G\b/ },
  { label: "Extension Maintainers", pattern: /(?<!core )\bmaintainers?\b|\bmaintained by/i },
];
const NOTHING =
  /^(?:[^:]{0,40}: ?)?(?:none|n\/a|not yet|there is no|no (?:reference |working )?(?:implementation|group))\b|^[^:]{0,40}:$/i;
const PROMISED =
  /\b(?:to|will) be (?:provided|built|written|implemented|published)|\b(?:is|are) (?:planned|forthcoming)\b|^planned\b/i;
const HEAD = "# SEP-0000: Shelves\n\n- **Type**: Extensions Track";

export const sepExtensionsTrack: SpecRule = {
  id: "sep-extensions-track",
  severity: "warning",
  summary:
    "An Extensions Track SEP lacks its working group, maintainers or reference implementation.",
  reason:
    "MCP does not review an extension until it knows who will look after it, and until it runs on an official SDK.",
  source: SOURCES.creation,
  example: {
    language: "markdown",
    bad: HEAD,
    good: `${HEAD}\n- **Working Group**: Storage WG\n- **Extension Maintainers**: @handle`,
  },
  *check({ sep, document }) {
    const type = sep?.header.get("Type");
    if (!type || !/^extension/i.test(type.value)) return;
    for (const { label, pattern } of OWNERS) {
      const isNamed = document.prose.some(
        ({ text, kind }) => pattern.test(text) && (kind === "heading" || !NOTHING.test(text)),
      );
      if (isNamed) continue;
      yield {
        at: type.at,
        message: `The SEP does not name its ${label.toLowerCase()}.`,
        hint: `Add \`- **${label}**: …\` to the header.`,
      };
    }

    // `sep-sections` and `placeholder` report a section that is missing or unwritten.
    const section = findSepSection(document, /(?:reference|prototype) implementation/i);
    const prose = section ? proseUnder(document, section) : [];
    if (!section?.heading || prose.length === 0 || prose.some(showsImplementation)) return;
    if (prose.some(({ text }) => /\b(?:TODO|TBD)\b/.test(text))) return;
    yield {
      at: section.heading.start,
      message: "The SEP points to no reference implementation.",
      hint: "Link to one that is built on an official SDK.",
    };
  },
};

function showsImplementation({ text, links }: ProseBlock): boolean {
  // A later sentence may promise more beside what exists.
  const [opening = ""] = text.split(". ", 1);
  if (PROMISED.test(opening)) return false;
  return (
    links.length > 0 || /https?:/.test(text) || (/\bSDKs?\b/.test(text) && !NOTHING.test(text))
  );
}
