import { defineMessages } from "../report/message.js";
import type { Outline, Region, Span } from "./model.js";
import { spanAround } from "./offset-map.js";

/**
 * Markers are link definitions, because MDX has no HTML comments. They are read by the line all the
 * same: to Markdown, a definition right below a paragraph or a table is part of it. Prettier may
 * wrap a long one.
 */
const MARKER_LINE = /^([ \t>]*\[\/\/\]:(?:\s*(?:#|<>)\s+["'(]|.*)mcp-extension:.*)(?:\r\n?|\n)?/gm;
const MARKER =
  /^ {0,3}\[\/\/\]:\s*(?:#|<>)\s+["'(]mcp-extension:(?:begin (.+)|end(?: ([0-9a-f]{8}))?)["')][ \t]*$/;

export const END_MARKER = '[//]: # "mcp-extension:end"';

/** An end marker as it is written, with another checksum. */
export function withChecksum(endMarker: string, checksum: string): string {
  return endMarker.replace(/(?<=mcp-extension:end)[ 0-9a-f]*/, ` ${checksum}`);
}

const say = defineMessages({
  malformed: () => ({
    message: "this marker is broken.",
    hint: `Write [//]: # "mcp-extension:begin …" or ${END_MARKER} on a line of its own.`,
  }),
  noBeginning: () => "this marker ends a region that never began.",
  noEnd: () => ({
    message: "this region has no end.",
    hint: `Add ${END_MARKER} after it.`,
  }),
});

export function readRegions(
  text: string,
  literals: readonly Span[],
): Pick<Outline, "regions" | "brokenMarkers"> {
  const regions: Region[] = [];
  const brokenMarkers: Outline["brokenMarkers"] = [];
  let open: Omit<Region, "end" | "endMarker"> | undefined;
  const abandon = () => {
    if (open) brokenMarkers.push({ offset: open.beginMarker.start, problem: say.noEnd() });
  };
  for (const { 0: whole, 1: line = "", index } of text.matchAll(MARKER_LINE)) {
    if (spanAround(literals, index)) continue;
    const marker = { start: index, end: index + line.length };
    const [isValid, label, checksum] = MARKER.exec(line) ?? [];
    if (label) {
      abandon();
      const [kind = "", ...words] = label.trim().split(/ +/);
      open = { kind, argument: words.join(" "), beginMarker: marker, start: index + whole.length };
      continue;
    }
    if (isValid && open) regions.push({ ...open, end: index, endMarker: marker, checksum });
    else
      brokenMarkers.push({ offset: index, problem: isValid ? say.noBeginning() : say.malformed() });
    open = undefined;
  }
  abandon();
  return { regions, brokenMarkers };
}
