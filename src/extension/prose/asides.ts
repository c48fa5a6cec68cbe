import type { ProseBlock, Span } from "../../markdown/model.js";
import { hasKeyword } from "./keywords.js";
import { isDiscussion } from "./sections.js";
import { around } from "./sentences.js";

const OTHER_VERSION =
  /\b(?:(?:earlier|older|old|previous|prior|former|original|future)(?: [\w-]+)? (?:draft|version|revision|release|name|spelling|identifier|code|number|client|server|host|peer|implementation|SDK)s?|previously|formerly|originally|legacy|historical(?:ly)?|deprecated|retired|renamed|renumbered|supersede[sd]|drafts|prototypes?|successor|misspel\w+|typo)\b/i;
const LOOKING_BACK_OR_AHEAD =
  /\b(?:earlier|older|old|previous|former|original|future|replace[sd]|no longer|(?<!\b(?:is|are|be) )used to|migrat\w+|instead of|rather than|would)\b/i;

/**
 * Whether a text speaks of what was, will be or could be, where other names rightly occur.
 * A requirement must say so outright: "too old" and "would exceed" are only its conditions.
 */
export function speaksOfOtherTime(text: string): boolean {
  return OTHER_VERSION.test(text) || (!hasKeyword(text) && LOOKING_BACK_OR_AHEAD.test(text));
}

/** Whether the name at a span of indexes is talked about and not put to use. */
export function isAside(block: ProseBlock, span: Span): boolean {
  return isDiscussion(block.section) || isDisowned(block, span);
}

/** Whether its own sentence sets the name apart as former, possible or wrong. */
export function isDisowned(block: ProseBlock, span: Span): boolean {
  const { before, after } = around(block, span);
  return (
    speaksOfOtherTime(`${before} ${after}`) ||
    /\b(?:not|never|unlike|no|instead of|rather than|replaces)(?: \w+ as)? $/i.test(
      before.slice(-40),
    )
  );
}

/** Whether a text has a peer turn something down, or tells two names apart, and so may spell a name wrongly on purpose. */
export function showsWhatIsRefused(text: string): boolean {
  return /\b(?:reject|refuse|ignore|case.sensitive|compared exactly|not (?:match|treat|accept)|different|distinct)/i.test(
    text,
  );
}
