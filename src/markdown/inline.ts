import type { Token } from "markdown-it";
import { destinationOf, type Environment, parseInline } from "./markup.js";
import { CODE_MASK, type Inline, type Link, type Span } from "./model.js";
import { OffsetMap } from "./offset-map.js";

/** Spans are in offsets. */
export interface InlineListener {
  onMarkup(tagOrComment: Token, span: Span): void;
  onLink(linkOrImage: Token, destination: Span | undefined): void;
}

/** Reads the inline Markdown `content`, which `source` places in the document. */
export function readInline(
  content: string,
  source: OffsetMap,
  environment: Environment,
  listener: InlineListener,
): Inline {
  const map = new OffsetMap();
  const inline: Inline = {
    text: "",
    masked: "",
    codeSpans: [],
    strongSpans: [],
    links: [],
    breaks: [],
    offsetAt: (index) => source.at(map.at(index)),
  };
  const append = (text: string, from: number, masked = text) => {
    if (!text) return;
    map.addRun(inline.text.length, from);
    inline.text += text;
    inline.masked += masked;
  };

  const { tokens, starts } = parseInline(content, environment);
  const strongStarts: number[] = [];
  let link: Link | undefined;
  let cursor = 0;
  let struckDepth = 0;
  tokens.forEach((token, position) => {
    cursor = starts[position] ?? cursor;
    let destination = destinationOf(token);
    destination &&= {
      start: source.at(destination.start),
      end: source.at(destination.end - 1) + 1,
    };
    if (token.type === "link_open" || token.type === "image") listener.onLink(token, destination);
    // What an author has struck through no longer belongs to the document.
    if (token.type === "s_open" || token.type === "s_close") struckDepth += token.nesting;
    if (token.type === "tag" && /^<\/?del\b/.test(token.content)) {
      struckDepth = Math.max(struckDepth + (token.content[1] === "/" ? -1 : 1), 0);
    }
    if (struckDepth > 0) {
      cursor += (token.markup || token.content).length;
      return;
    }
    const index = inline.text.length;
    switch (token.type) {
      case "text":
      case "text_special":
        append(
          token.content,
          cursor + (token.info === "escape" ? token.markup.length - token.content.length : 0),
        );
        cursor += (token.markup || token.content).length;
        break;
      case "code_inline": {
        const inside = cursor + token.markup.length;
        const from = content.startsWith(token.markup, inside + token.content.length) ? 0 : 1;
        append(token.content, inside + from, CODE_MASK.repeat(token.content.length));
        inline.codeSpans.push({ start: index, end: inline.text.length });
        break;
      }
      case "softbreak":
      case "hardbreak":
        inline.breaks.push(index);
        append(" ", cursor);
        break;
      case "tag":
      case "comment": {
        const end = source.at(cursor + token.content.length - 1) + 1;
        listener.onMarkup(token, { start: source.at(cursor), end });
        if (/^<(?:br|\/t[dh]|\/li|\/p|\/summary)\b/.test(token.content)) append(" ", cursor);
        break;
      }
      case "link_open":
        link = { start: index, end: index, href: String(token.attrGet("href")) };
        if (destination) link.hrefOffset = destination.start;
        cursor++;
        break;
      case "link_close":
        if (!link) break;
        link.end = index;
        inline.links.push(link);
        break;
      default:
        if (token.type === "strong_open") strongStarts.push(index);
        if (token.type === "strong_close") {
          inline.strongSpans.push({ start: strongStarts.pop() ?? 0, end: index });
        }
        cursor += token.markup.length;
    }
  });
  return inline;
}
