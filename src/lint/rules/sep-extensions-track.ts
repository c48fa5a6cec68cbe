import { findSepSection } from "../../extension/document/sep.js";
import { proseUnder } from "../../extension/prose/sections.js";
import type { ProseBlock } from "../../markdown/model.js";
import { defineMessages } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const OWNERS = [
  { label: "Working Group", pattern: /(?:[Ww]orking|[Ii]nterest) [Gg]roup|\b[WI]G\b/ },
  { label: "Extension Maintainers", pattern: /(?<!core )\bmaintainers?\b|\bmaintained by/i },
];
const NOTHING =
  /^(?:[^:]{0,40}: ?)?(?:none|n\/a|not yet|pending|tb[ad]|seeking|to be|there is no|no (?:reference |working )?(?:implementation|group))\b|^[^:]{0,40}:$/i;
const PROMISED =
  /\bto be (?:provided|built|written|implemented|published|added)|\bwill\b|\b(?:is|are) (?:planned|forthcoming|in progress|under ?way)\b|^(?:planned|in progress|pending|(?:not|none|nothing)(?: exists)? yet|not started)\b|\bcoming soon/i;
const HEAD = "# SEP-0000: Shelves\n\n- **Type**: Extensions Track";

const say = defineMessages({
  ownerPending: (label: string) => ({
    message: `The SEP does not name its ${label.toLowerCase()} yet.`,
    hint: "Fill this in before asking for review.",
  }),
  ownerMissing: (label: string) => ({
    message: `The SEP does not name its ${label.toLowerCase()}.`,
    hint: `Add \`- **${label}**: …\` to the header.`,
  }),
  noImplementation: ({ isOnTrack }: { isOnTrack: boolean }) => ({
    message: "The SEP points to no reference implementation.",
    hint: isOnTrack ? "Link to one that is built on an official SDK." : "Link to a prototype.",
  }),
});

export const sepExtensionsTrack: SpecRule = {
  id: "sep-extensions-track",
  severity: "warning",
  summary:
    "A SEP lacks its reference implementation or, on the Extensions Track, its working group or maintainers.",
  reason:
    "MCP does not review an extension until it knows who will look after it, and until it runs on an official SDK. Any other technical SEP needs a prototype to be accepted, so one that is only promised is reported there too.",
  source: SOURCES.creation,
  example: {
    language: "markdown",
    bad: HEAD,
    good: `${HEAD}\n- **Working Group**: Storage WG\n- **Extension Maintainers**: @handle`,
  },
  *check({ sep, document, fields }) {
    const type = sep?.header.get("Type");
    if (!sep?.isTechnical || sep.isFinal) return;
    const isOnTrack = /^extension/i.test(type?.value ?? "");
    for (const { label, pattern } of isOnTrack ? OWNERS : []) {
      // A header line settles it, whatever the text says of such groups.
      const line = fields.find((field) => field.isInHeader && pattern.test(field.label));
      if (line && NOTHING.test(line.value)) {
        // `placeholder` reports these.
        if (/^TB[AD]\b/.test(line.value)) continue;
        yield { at: line.at, message: say.ownerPending(label) };
        continue;
      }
      const isNamed = document.prose.some(
        ({ text, kind }) => pattern.test(text) && (kind === "heading" || !NOTHING.test(text)),
      );
      if (isNamed) continue;
      yield { at: type?.at ?? "document", message: say.ownerMissing(label) };
    }

    // `sep-sections` and `placeholder` report a section that is missing or unwritten.
    const section = findSepSection(document, /(?:reference|prototype) implementation/i);
    const prose = section ? proseUnder(document, section) : [];
    if (!section?.heading || prose.length === 0 || prose.some(hasImplementation)) return;
    const [opening = ""] = prose[0]?.text.split(". ", 1) ?? [];
    // Words alone may describe one that exists, but not after a promise.
    if (!PROMISED.test(opening) && (!isOnTrack || prose.some(namesSdk))) return;
    if (
      prose.some(({ text }) => /\b(?:TODO|TBD)\b|^To be (?:provided|written|added)\.?$/.test(text))
    )
      return;
    yield { at: section.heading.start, message: say.noImplementation({ isOnTrack }) };
  },
};

function hasImplementation({ text, links }: ProseBlock): boolean {
  // A later sentence may promise more beside what exists.
  const [opening = ""] = text.split(". ", 1);
  return !PROMISED.test(opening) && (links.length > 0 || /https?:/.test(text));
}

function namesSdk({ text }: ProseBlock): boolean {
  return /\bSDKs?\b/.test(text) && !NOTHING.test(text) && !PROMISED.test(text);
}
