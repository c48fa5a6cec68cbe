import { applyTextEdits, type TextEdit } from "../../../base/text-edits.js";
import { moveDestination, relink, splitDestination } from "../../../markdown/edit/links.js";
import { gapBetween } from "../../../markdown/edit/regions.js";
import { keepTablesAligned } from "../../../markdown/edit/rewrite.js";
import type { Heading, Outline, Region, Span } from "../../../markdown/model.js";
import { spanAround, spansWithin } from "../../../markdown/offset-map.js";
import type { FileUrl } from "../../../project/repository.js";
import { chooseExcerpts, mapAnchors } from "./excerpts.js";
import { mayBreakMdx, toMdx } from "./mdx.js";

const IMAGE = /\.(png|jpe?g|gif|svg|webp|avif)$/i;

/** `2133-extensions.md`, but not a chapter such as `001-intro.md`, or a date. */
const OTHER_SEP = /^(?:\.\/)?[1-9]\d{2,3}-(?!\d\d-)[^/]+\.md$/;

/** Gives the destination that a link of the spec has in the SEP. */
type Relocate = (destination: string) => string;

export const withinProject: Relocate = (destination) =>
  moveDestination(destination, "specification/draft", "seps");

/** For the SEP's place in MCP's repository, beside the other SEPs and away from the project's files. */
export function forMcpRepository(fileUrl?: FileUrl): Relocate {
  return (destination) => {
    const [path] = splitDestination(destination);
    if (!path || path.startsWith("/") || OTHER_SEP.test(path)) return destination;
    if (!fileUrl) return withinProject(destination);
    return fileUrl(moveDestination(destination, "specification/draft", ""), IMAGE.test(path));
  };
}

/** The content of the SEP's regions, with headings, links and syntax that fit their new place. */
export function printExcerpts(
  sep: Outline,
  spec: Outline,
  relocate: Relocate,
): Map<Region, string> {
  const excerpts = chooseExcerpts(sep, spec);
  let anchors: Map<string, string> | undefined;
  const move = (destination: string) => {
    if (!destination.startsWith("#")) return relocate(destination);
    anchors ??= mapAnchors(sep, spec, excerpts);
    return anchors.get(destination) ?? destination;
  };
  const links = keepTablesAligned(spec, relink(spec, move));
  const needsEscapes = mayBreakMdx(spec);

  return new Map(
    excerpts.map(({ region, parent, topLevel, spans }) => {
      const shift = (parent?.level ?? 1) + 1 - topLevel;
      const print = (block: Span) => {
        const levels = spansWithin(spec.headings, block).flatMap((heading) =>
          setLevel(spec.text, heading, Math.min(6, Math.max(1, heading.level + shift))),
        );
        const edits = [...levels, ...spansWithin(links, block)];
        return applyTextEdits(spec.text, edits, block).replace(/\r\n?/g, "\n");
      };
      const blocks = spans.flatMap((span) => splitAtGaps(spec, span)).map(print);
      const spaced = blocks.map((block, index) => {
        const above = blocks[index - 1];
        return above === undefined ? block : gapBetween(above, block) + block;
      });
      return [region, needsEscapes ? toMdx(spaced.join("")) : spaced.join("")];
    }),
  );
}

/** The runs of lines between the blank lines and the markers of a span. */
function splitAtGaps({ text, regions, literals }: Outline, { start, end }: Span): Span[] {
  const markers = regions.flatMap(({ beginMarker, endMarker }) => [beginMarker, endMarker]);
  const blocks: Span[] = [];
  let block: Span | undefined;
  for (const { 1: line = "", index } of text
    .slice(start, end)
    .matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const offset = start + index;
    if (line.trim() ? spanAround(markers, offset) : !spanAround(literals, offset)) {
      block = undefined;
    } else if (block) {
      block.end = offset + line.length;
    } else if (line) {
      block = { start: offset, end: offset + line.length };
      blocks.push(block);
    }
  }
  return blocks;
}

function setLevel(text: string, heading: Heading, level: number): TextEdit[] {
  const { start, end, content, syntax } = heading;
  if (syntax === "html") {
    const digits = [content.start + "<h".length, content.end - "1>".length];
    return digits.map((digit) => ({ start: digit, end: digit + 1, text: String(level) }));
  }
  const lines = text.slice(start, end).replace(/\r?\n$|\r$/, "");
  const marksStart = syntax === "hashes" ? start + lines.indexOf("#") : content.start;
  const hashes = "#".repeat(level);
  if (content.start === content.end) {
    return [{ start: marksStart, end: start + lines.length, text: hashes }];
  }
  // An underlined title may take several lines; one with hashes cannot.
  const lineBreaks = text.slice(content.start, content.end).matchAll(/[\r\n][\s>]*/g);
  return [
    { start: marksStart, end: content.start, text: `${hashes} ` },
    ...[...lineBreaks].map(({ 0: gap, index }) => ({
      start: content.start + index,
      end: content.start + index + gap.length,
      text: " ",
    })),
    { start: content.end, end: start + lines.length, text: "" },
  ];
}
