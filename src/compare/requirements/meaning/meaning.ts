import { isNearMiss } from "../../../base/near-miss.js";
import { isInLexicon } from "../../../extension/requirements/language/word.js";
import type { Terms } from "../../../extension/requirements/read/terms.js";
import {
  type Requirement,
  wordsOfRequirement,
} from "../../../extension/requirements/requirement.js";
import {
  actionChanged,
  phraseChanged,
  phraseReplaced,
  rewritten,
  wordReplaced,
  wordsDropped,
  wordsSwapped,
} from "./content.js";
import { literalChanged } from "./literals.js";
import {
  boundChanged,
  conditionChanged,
  conjunctChanged,
  exclusivityChanged,
  negationChanged,
  orderChanged,
  quantifierChanged,
} from "./logic.js";
import { sidesOf, type Test } from "./sides.js";
import { subjectChanged } from "./subject.js";

/** The most telling first, since only one is reported. */
const TESTS: readonly Test[] = [
  subjectChanged,
  conditionChanged,
  literalChanged,
  boundChanged,
  orderChanged,
  negationChanged,
  exclusivityChanged,
  actionChanged,
  wordReplaced,
  wordsSwapped,
  phraseReplaced,
  phraseChanged,
  conjunctChanged,
  quantifierChanged,
  wordsDropped,
  rewritten,
];

/** How the meaning changed, or undefined if `now` is at most a rewording of `old`. */
export function findChangeOfMeaning(
  old: Requirement,
  now: Requirement,
  terms: [Terms, Terms],
): string | undefined {
  if (old.level !== now.level || old.negated !== now.negated) {
    return `${forceOf(old)} became ${forceOf(now)}`;
  }
  if (old.wording === now.wording || differByTypo(old, now)) return undefined;
  const [before, after] = sidesOf(old, now, terms);
  for (const test of TESTS) {
    const change = test(before, after);
    if (change) return change;
  }
  return undefined;
}

function differByTypo(old: Requirement, now: Requirement): boolean {
  const [before, after] = [wordsOfRequirement(old), wordsOfRequirement(now)];
  const [at, another] = before.flatMap(({ text }, index) =>
    text === after[index]?.text ? [] : index,
  );
  if (before.length !== after.length || at === undefined || another !== undefined) return false;
  const [a, b] = [before[at], after[at]];
  if (a?.kind !== "content" || b?.kind !== "content") return false;
  return !(isInLexicon(a) && isInLexicon(b)) && isNearMiss(a.text, b.text);
}

/** The keyword, as the words around it leave it. */
export function forceOf({ term, level, negated }: Requirement): string {
  if (term === "REQUIRED" && level === "may") return "OPTIONAL";
  return term.includes("NOT") === negated ? term : `${level.toUpperCase()}${negated ? " NOT" : ""}`;
}
