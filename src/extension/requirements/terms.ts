import type { ProseBlock } from "../../markdown/model.js";
import { KEYWORD_VERB } from "../prose/keywords.js";

const WORDS = String.raw`[A-Za-z][\w-]*(?: [A-Za-z][\w-]*){0,3}?`;
const CAPITALISED = String.raw`[A-Z][\w-]*(?: [A-Z][\w-]*){0,3}`;
const DEFINITION = new RegExp(
  `(?:^|\\. )(?:An? |The )?["“]?(${WORDS})["”]? (?:is (?:an?|the)|means|refers to|denotes) `,
  "g",
);
/** A spec names its parties with capitals, and defines them by what it asks of them. */
const PARTY = new RegExp(
  `(?:^|[.,:] |\\b[Tt]he )(?!The |An? |It )(${CAPITALISED}) ${KEYWORD_VERB}\\b`,
  "g",
);
const IS_WORDS = new RegExp(`^${WORDS}$`);
const GLOSSARY = /terminology|definitions|glossary|terms|roles/i;
/** The core protocol defines these, so no extension can rename them. */
const CORE_TERM =
  /^(?:MCP )?(?:client|server|host|request|response|result|notification|it|they|this|that|there)s?$/i;

/** The words and phrases that some blocks of a spec give a meaning. */
export function readDefinedTerms(blocks: readonly ProseBlock[]): Set<string> {
  const terms = blocks.flatMap((block) => {
    const { masked, strongSpans, row, section, kind } = block;
    const isInGlossary = GLOSSARY.test(section.title);
    const bold = strongSpans
      .filter(
        ({ start, end }) =>
          (start === 0 && isInGlossary) || /^ (?:is|are|means) /.test(masked.slice(end, end + 8)),
      )
      .map(({ start, end }) => masked.slice(start, end).replace(/[:.]$/, ""));
    const listed =
      isInGlossary &&
      kind !== "heading" &&
      (row ? row.cells[0] === block && masked : /^[^:]{1,40}(?=:)/.exec(masked)?.[0]);
    const parties = [...masked.matchAll(PARTY)].filter(
      ({ 0: all, 1: name }) => /the /i.test(all) || name?.includes(" "),
    );
    const stated = [...masked.matchAll(DEFINITION), ...parties].map((match) => match[1] ?? "");
    return [...bold, listed || "", ...stated];
  });
  return new Set(
    terms.filter(
      (term) => IS_WORDS.test(term) && !CORE_TERM.test(term) && !/[a-z][A-Z_]|_/.test(term),
    ),
  );
}
