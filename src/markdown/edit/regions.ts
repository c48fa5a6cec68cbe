import { EditedRegionError, InputError } from "../../base/errors.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";
import { locateIn } from "../../base/positions.js";
import { applyTextEdits, type TextEdit } from "../../base/text-edits.js";
import type { MarkedText, Region } from "../model.js";
import { spanAround } from "../offset-map.js";
import { END_MARKER, withChecksum } from "../regions.js";
import { checksumOf, normalizeLines } from "./checksum.js";

export interface FillOptions {
  /** Discard whatever the regions hold. */
  force?: boolean;
  /** The command to name for that, if not `generate`. */
  command?: string;
  /** Leave a missing or outdated checksum alone where the content is current. */
  keepChecksums?: boolean;
}

export interface RegionContents {
  now(region: Region): string;
  /** What earlier sources would have put there. It is read only as far as it is needed. */
  earlier(region: Region): Iterable<string>;
}

const END_LINE = String.raw`\[//\]: # ["']mcp-extension:end[ 0-9a-f]*["']\r?\n`;
/** Two branches that changed one region conflict here, even when git can merge its content. */
const CHECKSUM_CONFLICT = new RegExp(
  String.raw`^<{7}.*\r?\n(${END_LINE})(?:\|{7}.*\r?\n${END_LINE})?={7}\r?\n${END_LINE}>{7}.*(?:\r?\n)?`,
  "gm",
);

/** Parses a document whose regions are to be filled. Refuses broken markers. */
export function parseForFilling<Parsed extends MarkedText>(
  text: string,
  parse: (text: string) => Parsed,
): Parsed {
  let parsed = parse(text);
  const resolutions = [...text.matchAll(CHECKSUM_CONFLICT)]
    .filter(({ index }) => !spanAround(parsed.literals, index))
    .map(({ 0: all, 1: ours = "", index }) => ({
      start: index,
      end: index + all.length,
      text: ours,
    }));
  if (resolutions.length > 0) parsed = parse(applyTextEdits(text, resolutions));
  const [broken] = parsed.brokenMarkers;
  if (!broken) return parsed;
  const { message, hint } = broken.problem.word();
  throw errorAt(parsed, broken.offset, hint ? `${message} ${hint}` : message);
}

export function errorAt({ text }: MarkedText, offset: number, problem: string): InputError {
  return new InputError(`line ${locateIn(text)(offset).line}: ${problem}`);
}

/** The whole text, with each region and its checksum rewritten and everything else as it was. */
export function fillRegions(
  { text, regions }: MarkedText,
  contents: RegionContents,
  { force, command = "generate", keepChecksums }: FillOptions = {},
): string {
  const edits: TextEdit[] = [];
  const losses = new Map<Region, number[]>();
  for (const region of regions) {
    const held = text.slice(region.start, region.end);
    const lineBreak = text.slice(region.beginMarker.end, region.start);
    const content = withLineBreaksOf(lineBreak, pad(contents.now(region)));
    if (held === content && keepChecksums) continue;
    const wanted = normalizeLines(content);
    if (held !== content && !force) {
      const lost = findLostLines(region, normalizeLines(held), wanted, contents);
      if (lost.length > 0) losses.set(region, lost);
    }
    const marker = text.slice(region.endMarker.start, region.endMarker.end);
    const filled = content + withChecksum(marker, checksumOf(wanted));
    edits.push({ start: region.start, end: region.endMarker.end, text: filled });
  }
  if (losses.size > 0) throw new EditedRegionError(describeLosses(text, losses, command));
  return applyTextEdits(text, edits);
}

/** Prettier leaves no blank line between two link definitions, and markers are link definitions. */
export function gapBetween(above: string, below: string): string {
  const definition = /^ {0,3}\[(?!\^)[^\]\n]+\]:[ \t]*\S/;
  const lastLine = above.slice(above.lastIndexOf("\n") + 1);
  return definition.test(lastLine) && definition.test(below) ? "\n" : "\n\n";
}

function pad(content: string): string {
  if (!content) return "";
  return gapBetween(END_MARKER, content).slice(1) + content + gapBetween(content, END_MARKER);
}

/** The indexes of the lines in `held` that `generate` neither wrote nor will write. */
function findLostLines(
  region: Region,
  held: string[],
  wanted: string[],
  contents: RegionContents,
): number[] {
  const checksum = checksumOf(held);
  if (checksum === region.checksum || checksum === checksumOf(wanted)) return [];
  const missingFrom = (lines: string[], indexes: number[]) => {
    const known = new Set(lines);
    return indexes.filter((index) => held[index] && !known.has(held[index]));
  };
  let lost = missingFrom(wanted, [...held.keys()]);
  if (lost.length === 0) return [];
  for (const content of contents.earlier(region)) {
    const lines = normalizeLines(content);
    lost = checksumOf(lines) === checksum ? [] : missingFrom(lines, lost);
    if (lost.length === 0) break;
  }
  return lost;
}

function describeLosses(text: string, losses: Map<Region, number[]>, command: string): string {
  const locate = locateIn(text);
  const places = [...losses].map(([{ start, kind, argument }, indexes]) => {
    const first = locate(start).line;
    const lines = listRanges(indexes.map((index) => first + index));
    const label = `${kind} ${argument}`.trim();
    return `  line${indexes.length > 1 ? "s" : ""} ${lines}, in the region "${label}"`;
  });
  return [
    "these lines would be lost, and `generate` is not known to have written them:",
    ...places,
    "Move your text out of the region or into its source (the schema for a table, the spec for a SEP), or put back any marker that is missing.",
    `To discard the lines, run \`mcp-extension ${command} --force\`.`,
  ].join("\n");
}

/** `1-3, 7` for the ascending numbers 1, 2, 3 and 7. */
function listRanges(numbers: readonly number[]): string {
  return numbers
    .map((number, index) => {
      if (numbers[index - 1] !== number - 1) return `${index > 0 ? ", " : ""}${number}`;
      return numbers[index + 1] === number + 1 ? "" : `-${number}`;
    })
    .join("");
}
