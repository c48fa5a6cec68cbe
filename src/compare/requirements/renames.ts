import { keyOfWords, type Word, wordsOf } from "../../extension/prose/words.js";
import type { Statement } from "../../extension/requirements/statement.js";
import { readDefinedTerms } from "../../extension/requirements/terms.js";
import type { SpecEdition } from "./edition.js";
import type { StatementMatching } from "./match.js";
import { StatementWords } from "./statement-words.js";

export interface Rename {
  from: string;
  to: string;
  /** The first statement that shows it. */
  old: Statement;
  now: Statement;
}

/** More terms than this came or went in a rewrite, and not in a rename. */
const MAX_TERMS = 20;

/**
 * A term is renamed if the new spec never uses it, the old spec never used its successor, both are
 * defined, and some statement differs in nothing else.
 */
export function findRenames(
  { removed, added }: StatementMatching,
  old: SpecEdition,
  now: SpecEdition,
  words: StatementWords,
): Rename[] {
  if (removed.length === 0 || added.length === 0) return [];
  const [before, after] = [termsOnlyIn(old, now), termsOnlyIn(now, old)];
  const gone = unusedIn(
    now,
    [...before].filter((term) => !after.has(term)),
  );
  const fresh =
    gone.length > 0
      ? unusedIn(
          old,
          [...after].filter((term) => !before.has(term)),
        )
      : [];

  const withGap = (statement: Statement, term: string) => {
    const key = ` ${keyOfWords(words.own(statement))} `;
    const gapped = key.replaceAll(` ${keyOfWords(wordsOf(term))} `, " \0 ");
    return gapped === key ? undefined : gapped;
  };
  const successors = new Map(
    fresh.flatMap((to) => added.map((now) => [withGap(now, to), { to, now }] as const)),
  );
  successors.delete(undefined);
  const taken = new Set<string>();
  return gone.flatMap((from) => {
    for (const old of removed) {
      const successor = successors.get(withGap(old, from));
      if (!successor || taken.has(successor.to)) continue;
      taken.add(successor.to);
      return { from, old, ...successor };
    }
    return [];
  });
}

/** A block that both specs have can define no term that one of them lacks. */
function termsOnlyIn(edition: SpecEdition, other: SpecEdition): Set<string> {
  const blocksOf = ({ files }: SpecEdition) => files.flatMap(({ document }) => document.prose);
  const shared = new Set(blocksOf(other).map(({ text }) => text));
  return readDefinedTerms(blocksOf(edition).filter(({ text }) => !shared.has(text)));
}

/** A term with capitals is another word than the same letters without. */
function unusedIn({ statements }: SpecEdition, terms: string[]): string[] {
  if (terms.length === 0 || terms.length > MAX_TERMS) return [];
  const prose = statements
    .flatMap(({ kind, text }) => (kind === "code" ? [] : text.replace(/`[^`]*`/g, "")))
    .join("\n");
  return terms.filter(
    (term) => !new RegExp(`\\b${term}(?:e?s)?\\b`, /[A-Z]/.test(term) ? "" : "i").test(prose),
  );
}

/** Reads the statements of `old` as if they had the new terms. Code keeps its words. */
export function underNewTerms(renames: readonly Rename[], old: SpecEdition): StatementWords {
  const terms = renames.map(({ from, to }) => ({ from: wordsOf(from), to: wordsOf(to) }));
  return new StatementWords((words, { file }) => {
    if (!old.files.includes(file)) return words;
    const renamed: Word[] = [];
    for (let at = 0; at < words.length; ) {
      const term = terms.find(({ from }) =>
        from.every(
          ({ key }, index) =>
            words[at + index]?.key === key && words[at + index]?.literal === undefined,
        ),
      );
      renamed.push(...(term?.to ?? words.slice(at, at + 1)));
      at += term?.from.length || 1;
    }
    return renamed;
  });
}
