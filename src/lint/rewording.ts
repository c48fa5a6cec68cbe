import type { TextEdit } from "../base/text-edits.js";
import { spanIn } from "../extension/prose/blocks.js";
import type { ProseBlock, Span } from "../markdown/model.js";

/**
 * The edit that puts `wording` in place of a span of indexes. Line breaks between the words stay,
 * and bold that covers only one of two words is widened to both. Other markup allows no safe edit.
 */
export function reword(
  text: string,
  block: ProseBlock,
  indexes: Span,
  wording: string,
): TextEdit | undefined {
  const span = spanIn(block, indexes.start, indexes.end);
  const source = text.slice(span.start, span.end);
  if (source === block.text.slice(indexes.start, indexes.end)) return { ...span, text: wording };
  const [, closer = "", gap, opener = ""] =
    /^\w+?(\*\*|__)?(\s[\s>]*)(\*\*|__)?[A-Za-z]+$/.exec(source) ?? [];
  if (!gap) return undefined;
  if (closer && opener) return { ...span, text: wording.replace(" ", closer + gap + opener) };
  return { ...span, text: opener + wording.replace(" ", gap) + closer };
}
