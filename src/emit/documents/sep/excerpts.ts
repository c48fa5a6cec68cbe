import { anchorsOf } from "../../../markdown/edit/links.js";
import type { Heading, Outline, Region, Span } from "../../../markdown/model.js";
import { spanAround, spansWithin } from "../../../markdown/offset-map.js";
import { findParts, type HeadedPart, hasTitle } from "../../../markdown/parts.js";

/** The lines of the spec that one region of the SEP shows. */
export interface SepExcerpt {
  region: Region;
  /** The SEP's heading that the region stands under. */
  parent: Heading | undefined;
  /** The spec's heading for which `parent` stands in. */
  replaces: Heading | undefined;
  /** The level that the excerpt's outermost headings have in the spec. */
  topLevel: number;
  spans: Span[];
}

/** One for each region, except those that name a section which the spec lacks. */
export function chooseExcerpts(sep: Outline, spec: Outline): SepExcerpt[] {
  const chapters = findParts(spec, 2);
  const chapterOf = ({ argument }: Region) =>
    chapters.find(({ title, heading: { content } }) =>
      [title, spec.text.slice(content.start, content.end)].some((text) => hasTitle(text, argument)),
    );
  const taken = new Map(
    sep.regions
      .filter(({ kind }) => kind === "section")
      .map((region) => [region, chapterOf(region)]),
  );
  const parents = ownHeadings(sep).filter(({ isNested }) => !isNested);

  return sep.regions.flatMap((region): SepExcerpt | [] => {
    const parent = parents.findLast(({ start }) => start < region.start);
    if (region.kind === "specification") {
      const spans = spansLeft(spec, chapters, new Set(taken.values()));
      return { region, parent, replaces: findParts(spec, 1)[0]?.heading, topLevel: 2, spans };
    }
    const chapter = taken.get(region);
    if (!chapter) return [];
    // A numbered chapter keeps its heading, or "see section 9" would lead nowhere.
    if (/^\d+(\.\d*)*\s/.test(chapter.title)) {
      return { region, parent, replaces: undefined, topLevel: 2, spans: [chapter] };
    }
    const body = { start: chapter.heading.end, end: chapter.end };
    return { region, parent, replaces: chapter.heading, topLevel: 3, spans: [body] };
  });
}

/** From each anchor of the spec to its anchor in the SEP, where a title may repeat or be gone. */
export function mapAnchors(
  sep: Outline,
  spec: Outline,
  excerpts: SepExcerpt[],
): Map<string, string> {
  const copies = excerpts.flatMap(({ region, spans }) =>
    spans
      .flatMap((span) => spansWithin(spec.headings, span))
      .map((original) => ({ original, title: original.title, start: region.start })),
  );
  const inSpec = anchorsOf(spec.headings);
  const inSep = anchorsOf([...ownHeadings(sep), ...copies].sort((a, b) => a.start - b.start));
  const anchors = new Map<string, string>();
  for (const { parent, replaces } of excerpts) {
    if (replaces && parent) anchors.set(`#${inSpec.get(replaces)}`, `#${inSep.get(parent)}`);
  }
  for (const copy of copies) anchors.set(`#${inSpec.get(copy.original)}`, `#${inSep.get(copy)}`);
  return anchors;
}

function ownHeadings({ headings, regions }: Outline): Heading[] {
  return headings.filter(({ start }) => !spanAround(regions, start));
}

/** The body without the chapters that are taken, and the link definitions that stand above it. */
function spansLeft(
  spec: Outline,
  chapters: HeadedPart[],
  taken: Set<HeadedPart | undefined>,
): Span[] {
  const bodyStart = chapters[0]?.start ?? spec.text.length;
  const spans: Span[] = [];
  let start = bodyStart;
  for (const chapter of chapters.filter((candidate) => taken.has(candidate))) {
    spans.push({ start, end: chapter.start });
    start = chapter.end;
  }
  const definitions = spansWithin(spec.definitions, { start: 0, end: bodyStart });
  return [...spans, { start, end: spec.text.length }, ...definitions];
}
