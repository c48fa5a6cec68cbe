import { append } from "../../base/group-by.js";
import type { Statement } from "../../extension/requirements/statement.js";
import { compareWords } from "../wording.js";
import type { Word } from "../words.js";
import { type Matching, pathOf } from "./match.js";
import type { StatementWords } from "./statement-words.js";

/** The share of their words that two statements must have in common to be one that was edited. */
const LIKENESS = { underOneLeadIn: 0.45, inOneSection: 0.55, elsewhere: 0.75 };
/** Each statement is tried against this many, found through its rarest words. */
const MAX_CANDIDATES = 24;
/** Words that any two requirements share. */
const COMMON =
  /^(?:[A-Z]+|\W|not|is|be|it|its|this|that|to|of|in|on|for|with|and|or|if|when|as|by|each|any|has|do|client|server|host)$/;

type Bag = Map<string, number>;

/** Pairs the statements that are plainly one and the same, edited. */
export function pairSimilar(matching: Matching, words: StatementWords): void {
  const { removed, added } = matching;
  if (removed.length === 0 || added.length === 0) return;
  const bags = new Map([...removed, ...added].map((each) => [each, bagOf(words.own(each))]));
  const holders = new Map<string, Statement[]>();
  for (const now of added) {
    for (const key of bags.get(now)?.keys() ?? []) append(holders, key, now);
  }
  const scored = removed.flatMap((old) => {
    const lists = [...(bags.get(old)?.keys() ?? [])].map((key) => holders.get(key) ?? []);
    const candidates = new Set<Statement>();
    for (const list of lists.sort((a, b) => a.length - b.length)) {
      for (const now of list.slice(0, MAX_CANDIDATES - candidates.size)) candidates.add(now);
    }
    return [...candidates].flatMap((now) => {
      if ((old.kind === "code") !== (now.kind === "code")) return [];
      const isInOneSection = pathOf(old.section) === pathOf(now.section);
      let score = likenessOf(bags.get(old), bags.get(now));
      if (isInOneSection && score < 0.8) {
        const isSameRow = old.row !== undefined && old.row.key === now.row?.key;
        if (isSameRow || compareWords(words.all(old), words.all(now)) === "value") score = 0.8;
      }
      const isOfOneLeadIn = old.leadIn?.text === now.leadIn?.text;
      // A few words under another lead-in, such as a field's name, are about something else.
      if (!isInOneSection && !isOfOneLeadIn && words.own(old).length < 4) return [];
      const nearby = old.leadIn && isOfOneLeadIn ? LIKENESS.underOneLeadIn : LIKENESS.inOneSection;
      if (score < (isInOneSection ? nearby : LIKENESS.elsewhere)) return [];
      const bonus =
        Number(isInOneSection) +
        Number(isOfOneLeadIn) +
        Number(old.force?.level === now.force?.level);
      return { pair: [old, now] as const, score: score + bonus / 20 };
    });
  });
  matching.pair(scored.sort((a, b) => b.score - a.score).map(({ pair }) => pair));
}

function bagOf(words: readonly Word[]): Bag {
  const bag: Bag = new Map();
  for (const { key } of words) bag.set(key, (bag.get(key) ?? 0) + (COMMON.test(key) ? 0.4 : 1));
  return bag;
}

/** Dice's coefficient. */
function likenessOf(a: Bag = new Map(), b: Bag = new Map()): number {
  let [shared, total] = [0, 0];
  for (const [key, weight] of a) {
    shared += Math.min(weight, b.get(key) ?? 0);
    total += weight;
  }
  for (const weight of b.values()) total += weight;
  return (2 * shared) / total;
}
