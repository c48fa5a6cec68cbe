import { findRewordings, likenessOf, type Resemblance } from "../../extension/prose/rewordings.js";
import { compareWords } from "../../extension/prose/wording.js";
import type { Statement } from "../../extension/requirements/statement.js";
import { pathOf, type StatementMatching } from "./match.js";
import type { StatementWords } from "./statement-words.js";

/** Of two rows with one key, or two sentences that differ only in a value, however short they are. */
const LIKENESS_OF_ONE_SUBJECT = 0.8;

/** Pairs the statements that are plainly one and the same, edited. */
export function pairSimilar(matching: StatementMatching, words: StatementWords): void {
  matching.pair(
    findRewordings(
      matching.removed,
      matching.added,
      (statement) => words.own(statement),
      (old, now) => (matching.canBecome(old, now) ? resemblanceOf(old, now, words) : undefined),
    ),
  );
}

function resemblanceOf(
  old: Statement,
  now: Statement,
  words: StatementWords,
): Resemblance | undefined {
  if ((old.kind === "code") !== (now.kind === "code")) return undefined;
  const isInOneSection = pathOf(old.section) === pathOf(now.section);
  const isOfOneLeadIn = old.leadIn?.text === now.leadIn?.text;
  // A few words under another lead-in, such as a field's name, are about something else.
  if (!isInOneSection && !isOfOneLeadIn && words.own(old).length < 4) return undefined;
  let likeness = likenessOf(words.own(old), words.own(now));
  if (isInOneSection && likeness < LIKENESS_OF_ONE_SUBJECT) {
    const isSameRow = old.row !== undefined && old.row.key === now.row?.key;
    if (isSameRow || compareWords(words.all(old), words.all(now)) === "value") {
      likeness = LIKENESS_OF_ONE_SUBJECT;
    }
  }
  const nearby = old.leadIn && isOfOneLeadIn ? "samePassage" : "sameSection";
  const traits = [isInOneSection, isOfOneLeadIn, old.keyword?.level === now.keyword?.level];
  return {
    likeness,
    distance: isInOneSection ? nearby : "elsewhere",
    sharedTraits: traits.filter(Boolean).length,
  };
}
