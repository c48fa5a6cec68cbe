import { outermostList } from "../extension/prose/blocks.js";
import type { Document, Span } from "../markdown/model.js";

/** One rule, silenced for one span of offsets. */
export interface Silence extends Span {
  rule: string;
  /** The offset of the comment. */
  at: number;
}

const SILENCE_WORD = "mcp-extension-ignore";

/** A comment inside a block covers that block; one on a line of its own covers the next. */
export function readSilences(document: Document): Silence[] {
  const comments = document.comments.filter(({ text }) => text.startsWith(SILENCE_WORD));
  if (comments.length === 0) return [];
  const blocks = [...document.prose, ...document.fences].sort((a, b) => a.start - b.start);
  const groups = spansOfGroups(document);
  let next = 0;
  return comments
    .sort((a, b) => a.start - b.start)
    .flatMap(({ text, start: at }) => {
      while ((blocks[next]?.end ?? at + 1) <= at) next++;
      const block = blocks[next];
      const row = block && "row" in block ? block.row?.cells : undefined;
      const own = {
        start: (row?.[0] ?? block)?.start ?? at,
        end: (row?.at(-1) ?? block)?.end ?? at,
      };
      const covered = own.start > at ? (groups.get(own.start) ?? own) : own;
      const [names = ""] = text
        .slice(SILENCE_WORD.length)
        .replace(/^:/, "")
        .split(/\s--|:/, 1);
      return names
        .trim()
        .split(/[\s,]+/)
        .map((rule) => ({ rule, at, start: covered.start, end: covered.end }));
    });
}

/** Lists and tables, by their start: a comment cannot be put between their rows or items. */
function spansOfGroups({ prose }: Document): Map<number, Span> {
  const spans = new Map<unknown, Span>();
  for (const { item, row, start, end } of prose) {
    const group = row?.table ?? (item && outermostList(item.list));
    if (group) spans.set(group, { start: spans.get(group)?.start ?? start, end });
  }
  return new Map([...spans.values()].map((span) => [span.start, span]));
}
