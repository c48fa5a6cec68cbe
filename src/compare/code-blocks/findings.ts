import { describeType } from "../../extension/document/json-node.js";
import type { ChangeText } from "../../report/change-text.js";
import type { FindingData } from "../../report/finding.js";
import { defineMessages } from "../../report/message.js";
import { listOf } from "../../schema/values.js";
import { withoutSharedEnds } from "../sequences.js";
import type { MemberChange } from "./members.js";
import type { BlockChange, CodeBlock } from "./pairs.js";
import { areSameTokens, isInComment } from "./tokens.js";

const MAX_VALUE_LENGTH = 60;
const MAX_LINES_QUOTED = 20;
const HINT = "Check that peers which were built from the old one are not affected.";

export const say = defineMessages({
  example: ({ members, isJudged }: { members: MemberChange[]; isJudged: boolean }) => {
    const how = listOf(members.map(describeMember));
    return isJudged
      ? `An example follows the schema: ${how}.`
      : { message: `An example changed: ${how}.`, hint: HINT };
  },
  block: (what: string, how: string) => ({ message: `${what} ${how}.`, hint: HINT }),
  language: (old: string, now: string) =>
    `The language of a code block is ${now ? `\`${now}\`` : "none"} instead of ${old ? `\`${old}\`` : "none"}.`,
  moved: (from: string | undefined) =>
    `A code block moved ${from === undefined ? "within its section" : `here from "${from}"`}.`,
  compatibleTypes: (how: string) =>
    `A block of TypeScript ${how}. The comparison of types found no break.`,
  informativeCode: () => "A code block changed in this informative section.",
});

export function subjectOf({ old, now, block }: BlockChange): string {
  const [before, after] = [old, now].map((each) => each?.tokens.filter((t) => !isInComment(t)));
  if (before && after && areSameTokens(before, after)) return "A comment in a code block";
  return /^(?:mermaid|plantuml|dot)$/.test(block.fence.language) ? "A diagram" : "A code block";
}

export function verbOf({ old, now }: BlockChange): string {
  return old && now ? "changed" : old ? "was removed" : "was added";
}

/** The lines from the first that differs to the last. */
export function quoteLines({ old, now }: BlockChange): FindingData["quotes"] {
  const [before = [], after = []] = [old, now].map((each) =>
    each?.fence.text.split("\n").flatMap((line) => line.trim() || []),
  );
  const [was, is] = withoutSharedEnds(before, after).map((changed) => {
    const more = changed.length > MAX_LINES_QUOTED ? "\n…" : "";
    return changed.slice(0, MAX_LINES_QUOTED).join("\n") + more;
  });
  return was || is ? { ...(was && { old: was }), ...(is && { new: is }) } : undefined;
}

/** What an accepted finding stores: the code without its layout. */
export function quoteBlocks({ old, now }: BlockChange): ChangeText {
  const passagesOf = (block?: CodeBlock) =>
    block ? [{ at: `#${block.fence.section.title}`, text: block.tokens.join(" ") }] : [];
  return { kind: "spec", old: passagesOf(old), new: passagesOf(now) };
}

function describeMember(change: MemberChange): string {
  const subject = change.path ? `\`${change.path}\`` : "it";
  switch (change.kind) {
    case "added":
      return `${subject} is new`;
    case "removed":
      return `${subject} is gone`;
    case "type": {
      const [was, is] = [change.old, change.now].map((types) => types.map(describeType));
      return `${subject} is ${is?.join(" or ")} instead of ${was?.join(" or ")}`;
    }
    case "value": {
      const [was = "", is = ""] = [change.old, change.now].map((values) => values.join(", "));
      const isShort = [was, is].every((text) => text && text.length <= MAX_VALUE_LENGTH);
      return isShort
        ? `${subject} is \`${is}\` instead of \`${was}\``
        : `${subject} has another value`;
    }
  }
}
