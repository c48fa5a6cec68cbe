import { InputError } from "../base/errors.js";
import type { JsonObject } from "../base/json.js";
import { definitionsOf } from "../extension/definitions.js";
import {
  findHeadings,
  findSections,
  type Heading,
  hasTitle,
  type Line,
  type Section,
  splitLines,
} from "../markdown/edit/lines.js";
import {
  anchorsOf,
  isLinkDefinition,
  moveDestination,
  rewriteLinks,
} from "../markdown/edit/links.js";
import {
  fillRegions,
  findRegions,
  isMarker,
  markerError,
  type Region,
} from "../markdown/edit/regions.js";
import { realignTables } from "../markdown/edit/table.js";
import { describeFields } from "./spec/fields-table.js";

/** The spec, with the table of each `fields <Definition>` region made from the schema. */
export function deriveSpec(specText: string, schema: JsonObject): string {
  const lines = splitLines(specText);
  const definitions = definitionsOf(schema);
  const regions = findRegions(lines);
  // All at once, because removing a feature from the schema orphans several regions.
  const orphans = regions
    .filter(({ kind, argument }) => kind === "fields" && argument && !definitions.has(argument))
    .map(({ argument, begin }) => `\n  line ${begin + 1}: no definition ${argument}`);
  if (orphans.length > 0) {
    throw new InputError(
      `the schema lacks what these regions show. Correct each marker, or remove its region:${orphans.join("")}`,
    );
  }
  return fillRegions(lines, regions, ({ kind, argument, begin }) => {
    const definition = definitions.get(argument);
    if (kind !== "fields" || definition === undefined) {
      throw markerError(begin, 'unknown region. A spec takes "fields <Definition>".');
    }
    return describeFields(schema, definition);
  });
}

/** The lines of the spec that one region of the SEP shows. */
interface Excerpt {
  region: Region;
  /** The SEP's heading that the region stands under. */
  parent: Heading | undefined;
  /** The level that the excerpt's outermost headings have in the spec. */
  topLevel: number;
  indexes: number[];
  /** The spec's heading for which `parent` stands in. */
  replaces: number;
}

/**
 * The SEP, with its regions filled from the spec: `section <title>` takes the body of that
 * second-level section, and `specification` takes all the sections that are left.
 */
export function deriveSep(sepText: string, specText: string): string {
  const sep = splitLines(sepText);
  const spec = splitLines(specText);
  const regions = findRegions(sep);
  const ownHeadings = findHeadings(sep).filter(
    ({ start }) => !regions.some(({ begin, end }) => begin < start && start < end),
  );
  const headings = new Map(findHeadings(spec).map((heading) => [heading.start, heading]));
  const excerpts = chooseExcerpts(spec, regions, ownHeadings);
  const anchors = mapAnchors(excerpts, ownHeadings, headings);
  const relink = (destination: string) =>
    anchors.get(destination) ?? moveDestination(destination, "specification/draft", "seps");

  const contents = new Map(
    excerpts.map((excerpt) => [excerpt.region, printExcerpt(spec, headings, excerpt, relink)]),
  );
  return fillRegions(sep, regions, (region) => contents.get(region) ?? []);
}

function chooseExcerpts(spec: Line[], regions: Region[], ownHeadings: Heading[]): Excerpt[] {
  const sections = findSections(spec, 2);
  const taken = new Map<Region, Section>();
  for (const region of regions) {
    const { kind, argument, begin } = region;
    if (kind === "specification" && !argument) continue;
    if (kind !== "section" || !argument) {
      throw markerError(
        begin,
        'unknown region. A SEP takes "specification" and "section <title>".',
      );
    }
    const section = sections.find((candidate) => hasTitle(candidate, argument));
    if (!section) {
      throw markerError(
        begin,
        `the spec has no section "## ${argument}". Give the marker the section's present title.`,
      );
    }
    taken.set(region, section);
  }

  return regions.map((region) => {
    const parent = ownHeadings.findLast(({ start }) => start < region.begin);
    const section = taken.get(region);
    if (section) {
      return {
        region,
        parent,
        topLevel: 3,
        indexes: range(section.end, section.bodyEnd),
        replaces: section.start,
      };
    }
    const bodyStart = sections[0]?.start ?? spec.length;
    const elsewhere = new Set(
      [...taken.values()].flatMap(({ start, bodyEnd }) => range(start, bodyEnd)),
    );
    // Reference links in the body need the definitions that stand above it.
    const definitions = range(0, bodyStart).filter((index) => {
      const line = spec[index];
      return line && !line.literal && isLinkDefinition(line.text);
    });
    const body = range(bodyStart, spec.length).filter((index) => !elsewhere.has(index));
    const title = findSections(spec, 1)[0]?.start ?? -1;
    return { region, parent, topLevel: 2, indexes: [...body, -1, ...definitions], replaces: title };
  });
}

/** From each anchor of the spec to its anchor in the SEP, where a title may repeat or be gone. */
function mapAnchors(
  excerpts: Excerpt[],
  ownHeadings: Heading[],
  headings: Map<number, Heading>,
): Map<string, string> {
  const copies = excerpts.flatMap(({ region, indexes }) =>
    indexes
      .flatMap((index) => headings.get(index) ?? [])
      .map((original) => ({ original, title: original.title, start: region.begin })),
  );
  const inSpec = anchorsOf([...headings.values()]);
  const inSep = anchorsOf([...ownHeadings, ...copies].sort((a, b) => a.start - b.start));
  const anchors = new Map<string, string>();
  for (const { parent, replaces } of excerpts) {
    const original = headings.get(replaces);
    if (original && parent) anchors.set(`#${inSpec.get(original)}`, `#${inSep.get(parent)}`);
  }
  for (const copy of copies) anchors.set(`#${inSpec.get(copy.original)}`, `#${inSep.get(copy)}`);
  return anchors;
}

function printExcerpt(
  spec: Line[],
  headings: Map<number, Heading>,
  { indexes, parent, topLevel }: Excerpt,
  relink: (destination: string) => string,
): string[] {
  const shift = (parent?.level ?? 1) + 1 - topLevel;
  const lines: string[] = [];
  const relinked = new Set<number>();
  for (const index of indexes) {
    const line = spec[index];
    const heading = headings.get(index);
    if (line?.literal) {
      lines.push(line.text);
    } else if (!line || isMarker(line) || !line.text.trim()) {
      if (lines.at(-1)) lines.push("");
    } else if (headings.get(index - 1)?.end !== index + 1) {
      const marks = heading && "#".repeat(Math.min(6, Math.max(1, heading.level + shift)));
      const text = heading ? `${marks} ${heading.title}` : line.text;
      const moved = rewriteLinks(text, relink);
      // Prettier keeps link definitions together.
      if (!lines.at(-1) && [text, lines.at(-2) ?? ""].every(isLinkDefinition)) lines.pop();
      if (moved !== text) relinked.add(lines.length);
      lines.push(moved);
    }
  }
  if (lines.at(-1) === "") lines.pop();
  return realignTables(lines, (index) => relinked.has(index));
}

function range(start: number, end: number): number[] {
  return Array.from({ length: end - start }, (_, offset) => start + offset);
}
