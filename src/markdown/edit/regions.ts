import { InputError } from "../../base/errors.js";
import { joinLines, type Line } from "./lines.js";
import { isLinkDefinition } from "./links.js";

/** The text between two markers, which belongs to `generate`. */
export interface Region {
  kind: string;
  argument: string;
  /** The indexes of the two marker lines. */
  begin: number;
  end: number;
}

const MARKER_LIKE = /^[ \t>]*\[\/\/\]:.*mcp-extension:/;
const MARKER = /^ {0,3}\[\/\/\]:[ \t]*(?:#|<>)[ \t]+["'(]mcp-extension:(begin .+|end)["')][ \t]*$/;

export function beginMarker(label: string): string {
  return `[//]: # "mcp-extension:begin ${label}"`;
}

export const END_MARKER = '[//]: # "mcp-extension:end"';

export function isMarker({ text, literal }: Line): boolean {
  return !literal && MARKER_LIKE.test(text);
}

export function markerError(index: number, problem: string): InputError {
  return new InputError(`line ${index + 1}: ${problem}`);
}

export function findRegions(lines: readonly Line[]): Region[] {
  const regions: Region[] = [];
  let open: Omit<Region, "end"> | undefined;
  for (const [index, line] of lines.entries()) {
    if (!isMarker(line)) continue;
    const [verb, kind = "", ...words] = line.text.match(MARKER)?.[1]?.split(/ +/) ?? [];
    if (!verb) {
      throw markerError(
        index,
        `this marker is broken. Write ${beginMarker("…")} or ${END_MARKER} on a line of its own.`,
      );
    }
    if (verb === "begin") {
      if (open) break;
      open = { kind, argument: words.join(" ").trim(), begin: index };
    } else {
      if (!open) throw markerError(index, "this marker ends a region that never began.");
      regions.push({ ...open, end: index });
      open = undefined;
    }
  }
  if (open) throw markerError(open.begin, `this region has no end. Add ${END_MARKER} after it.`);
  return regions;
}

/** The whole text, with each region's lines replaced and everything else as it was. */
export function fillRegions(
  lines: readonly Line[],
  regions: readonly Region[],
  contentOf: (region: Region) => string[],
): string {
  let text = "";
  let next = 0;
  for (const region of regions) {
    const content = contentOf(region);
    const padded = [...gapBeside(content[0]), ...content, ...gapBeside(content.at(-1))];
    text += joinLines(lines.slice(next, region.begin + 1));
    text += padded.map((line) => line + lines[region.begin]?.end).join("");
    next = region.end;
  }
  return text + joinLines(lines.slice(next));
}

/** Prettier leaves no blank line between link definitions, and markers are link definitions. */
function gapBeside(line: string | undefined): string[] {
  return line === undefined || isLinkDefinition(line) ? [] : [""];
}
