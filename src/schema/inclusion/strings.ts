import { PatternTooComplex } from "../pattern/expression.js";
import { type Condition, findText } from "../pattern/product.js";
import { successorOf } from "./distinct-values.js";
import {
  EMPTY,
  found,
  type Literals,
  MAX_WITNESS_WEIGHT,
  type SearchResult,
  TOO_LARGE,
  unknown,
} from "./result.js";
import type { Solver } from "./solver.js";

const MAX_LENGTH = MAX_WITNESS_WEIGHT * 10;
const MAX_GUESSES = 30;
const LITERALS_PER_PATTERN = 200;

export function findString(literals: Literals, solver: Solver): SearchResult {
  const { min, max } = literals.sizes();
  if (min > max) return EMPTY;
  const patterns = [
    ...literals.asserted("pattern").map(({ pattern }) => ({ pattern, wanted: true })),
    ...literals.denied("pattern").map(({ pattern }) => ({ pattern, wanted: false })),
  ];
  const lists = literals.denied("values");
  const isListed = (text: string) => lists.some(({ values }) => values.has(JSON.stringify(text)));

  if (patterns.length === 0) {
    if (min > MAX_LENGTH) return TOO_LARGE;
    let text = "a".repeat(Math.min(Math.max(min, 1), max));
    for (; isListed(text) && text.length <= max; text = successorOf(text)) solver.spend(1);
    if (text.length <= max) return found(text);
  }

  const conditions: Condition[] = [];
  const add = (pattern: string, wanted: boolean) => {
    const automaton = solver.patterns.automatonOf(pattern, wanted);
    if (automaton) conditions.push({ automaton, wanted });
  };
  const exclude = (texts: string[]) => {
    for (let at = 0; at < texts.length; at += LITERALS_PER_PATTERN) {
      add(patternFor(texts.slice(at, at + LITERALS_PER_PATTERN)), false);
    }
  };
  const misjudged = (text: string) =>
    patterns.find(({ pattern, wanted }) => solver.patterns.matches(pattern, text) !== wanted);
  for (const { pattern, wanted } of patterns) add(pattern, wanted);

  // The automata may let too much through, so each text is checked, and shut out if it is wrong.
  let culprit = patterns[0];
  let listsExcluded = false;
  try {
    for (let guess = 0; guess < MAX_GUESSES; guess++) {
      const text = findText(conditions, { min, max, longest: MAX_LENGTH }, (steps) =>
        solver.spend(steps),
      );
      if (text === undefined) return EMPTY;
      if (text === null) return TOO_LARGE;
      if (isListed(text) && !listsExcluded) {
        listsExcluded = true;
        const listed = lists.flatMap(({ values }) => [...values.values()].map(String));
        exclude(listed.filter((other) => !misjudged(other)));
        continue;
      }
      culprit = misjudged(text);
      if (!culprit && !isListed(text)) return found(text);
      if (culprit && solver.patterns.matches(culprit.pattern, text) === undefined) break;
      exclude([text]);
    }
  } catch (error) {
    if (!(error instanceof PatternTooComplex)) throw error;
    return unknown("a pattern needs more states than the limit");
  }
  return unknown(`the pattern \`${culprit?.pattern}\` is beyond what an automaton decides`);
}

function patternFor(texts: string[]): string {
  return `^(?:${texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|")})$`;
}
