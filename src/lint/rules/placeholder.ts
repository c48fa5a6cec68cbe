import { capitalize } from "../../base/casing.js";
import { readCitationKeys } from "../../extension/document/citations.js";
import { isInQuotation, isQuoted } from "../../extension/prose/quotations.js";
import { defineMessages, quote } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const PLACEHOLDER = new RegExp(
  [
    String.raw`(?<!\b(?:an?|the|each|their) )\b(?:TODO|FIXME|TBD|TBA|TBC)\b(?! (?:list|item|app|entr|comment|marker))`,
    String.raw`(?<![\w/.-])X{3,4}(?![\w-])|\bSEP-(?:X{3,4}|N{4})\b`,
    String.raw`\b[Ll]orem ipsum|\{(?:NUMBER|Title)\}|\{\{ ?[\w.]{1,40} ?\}\}`,
    String.raw`[[<](?:[Ii]nsert|[Dd]escribe|[Ff]ill in|[Yy]our|[Pp]laceholder)\b[^\]>]{0,80}[\]>]`,
    `^(?:[Tt]odo|[Tt]bd|WIP|Placeholder|[Cc]oming soon|[Tt]o be (?:provided|written|added|determined|completed|done|defined))(?=[.:!]?$|: )`,
    String.raw`\([Tt]o be (?:filled(?: in)?|written|added|determined)\)`,
    String.raw`\b[Tt]his section (?:will|is (?:yet |still )?to) be (?:written|filled in|completed)`,
    "(?<=^Created: )YYYY-MM-DD",
  ].join("|"),
  "g",
);

const say = defineMessages({
  unwritten: ({ prompt }: { prompt: string }) => ({
    message: "This part is still to be written.",
    hint: capitalize(prompt),
  }),
  leftIn: (text: string) => ({
    message: `The placeholder ${quote(text)} is left in.`,
    hint: "Write the text that belongs here.",
  }),
});

export const placeholder: SpecRule = {
  id: "placeholder",
  severity: "warning",
  summary: "A placeholder is left in the text.",
  reason:
    "Each marks a question that implementers will answer in their own ways. In a new project, `TODO(author)` marks what only its author can write. A citation of kramdown-rfc, such as `{{RFC3339}}`, is no placeholder.",
  source: SOURCES.sepFormat,
  example: {
    language: "markdown",
    bad: "## Security Considerations\n\nTODO",
    good: "## Security Considerations\n\nLabels are untrusted text.",
  },
  *check({ document }) {
    let citationKeys: Set<string> | undefined;
    const isCitation = (text: string) => {
      if (!text.startsWith("{{")) return false;
      citationKeys ??= readCitationKeys(document);
      const key = text.slice(2, -2).trim();
      return citationKeys.has(key) || /^(?:RFC|BCP|STD)\d+$/.test(key);
    };
    for (const block of document.prose) {
      // An extension may be named "Todo".
      if (block.section.level === 1 && block.kind === "heading" && block.text === "Todo") continue;
      // With a label such as "Note:", a block quote is the author's own.
      const isQuotedBlock = block.inBlockQuote && !/^\W*(?:\[!|[\w ]{1,20}:)/.test(block.text);
      const match = [...block.masked.matchAll(PLACEHOLDER)].find(
        ({ 0: text, index }) =>
          !isQuoted(block.masked, { start: index, end: index + text.length }) &&
          !isCitation(text) &&
          !isInQuotation(block.masked, index) &&
          !(isQuotedBlock && index > 0) &&
          // Brackets that the author has escaped are meant as they stand.
          !(/^\W/.test(text) && document.text[block.offsetAt(index) - 1] === "\\"),
      );
      if (!match) continue;
      const [, prompt] =
        /^TODO\(author\): (.+)/.exec(block.text.slice(match.index, match.index + 400)) ?? [];
      yield {
        at: block.offsetAt(match.index),
        message: prompt ? say.unwritten({ prompt }) : say.leftIn(match[0]),
      };
    }
  },
};
