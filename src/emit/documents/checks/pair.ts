import { splitWords } from "../../../base/casing.js";
import { groupBy } from "../../../base/group-by.js";
import type { Extension } from "../../../extension/extension.js";
import {
  type Requirement,
  readRequirements,
} from "../../../extension/requirements/requirements.js";
import type { Row } from "../../../verify/file/read.js";

/** The share of words that a reworded requirement keeps. In its old place, fewer will do. */
const LIKENESS = { inPlace: 0.3, elsewhere: 0.65 };
/** Past this many pairs, only those in one place are tried. */
const MAX_PAIRS = 250_000;
const KEYWORD = /\b(?:MUST|SHALL|SHOULD|REQUIRED|RECOMMENDED)\b/;
const FILLER =
  /^(?:an?|the|be|is|it|its|this|that|of|to|in|on|for|with|and|or|must|shall|should|not|server|client)$/;

/** The requirements that need a row. */
export function tracedRequirements({ specFiles }: Extension): Requirement[] {
  return readRequirements(specFiles).filter(({ level }) => level !== "may");
}

/** Which row stands for which requirement. Each pass pairs some of those that are left. */
export class Pairing {
  readonly pairs = new Map<Row, Requirement>();
  private readonly taken = new Set<Requirement>();

  /** Pairs the rows that quote a requirement exactly. */
  constructor(
    private readonly rows: readonly Row[],
    private readonly requirements: readonly Requirement[],
  ) {
    const quoting = groupBy(this.inOldOrder(), ({ text }) => text);
    for (const [text, twins] of groupBy(requirements, (each) => each.text)) {
      const candidates = quoting.get(text) ?? [];
      // Of several with the same words, one may have come or gone. Then the lines tell which.
      if (candidates.length !== twins.length) {
        for (const row of candidates) {
          const unmoved = twins.find(({ line }) => line === row.line);
          if (unmoved) this.pair(row, unmoved);
        }
      }
      const free = twins.filter((each) => !this.taken.has(each));
      for (const row of candidates.filter((each) => !this.pairs.has(each))) {
        const next = free.shift();
        if (next) this.pair(row, next);
      }
    }
  }

  get rowsLeft(): Row[] {
    return this.rows.filter((row) => !this.pairs.has(row));
  }

  get requirementsLeft(): Requirement[] {
    return this.requirements.filter((each) => !this.taken.has(each));
  }

  /** Pairs rows with those of `requirements` that are their rewording. */
  pairReworded(requirements = this.requirementsLeft): void {
    const rows = this.rowsLeft;
    const places = this.findPlaces();
    const words = new Map([...rows, ...requirements].map((each) => [each, wordsOf(each.text)]));
    const byPlace = groupBy(requirements, (each) => places.get(each));
    const isSmall = rows.length * requirements.length <= MAX_PAIRS;
    const scored = rows.flatMap((row) =>
      (isSmall
        ? requirements
        : (byPlace.get(places.get(row)) ?? []).slice(0, MAX_PAIRS / rows.length)
      ).flatMap((requirement) => {
        const isInPlace = places.get(row) === places.get(requirement);
        const score = likenessOf(words.get(row) as Words, words.get(requirement) as Words);
        const isAlike = score >= LIKENESS[isInPlace ? "inPlace" : "elsewhere"];
        return isAlike ? { row, requirement, score: score + Number(isInPlace) / 10 } : [];
      }),
    );
    for (const { row, requirement } of scored.sort((a, b) => b.score - a.score)) {
      this.pair(row, requirement);
    }
  }

  /** A place is named by the unchanged requirement before it. A row without a line has none. */
  private findPlaces(): Map<Row | Requirement, Requirement | "start"> {
    const places = new Map<Row | Requirement, Requirement | "start">();
    let place: Requirement | "start" = "start";
    for (const row of this.inOldOrder()) {
      place = this.pairs.get(row) ?? place;
      if (row.line) places.set(row, place);
    }
    place = "start";
    for (const requirement of this.requirements) {
      if (this.taken.has(requirement)) place = requirement;
      places.set(requirement, place);
    }
    return places;
  }

  private inOldOrder(): Row[] {
    const lineOf = ({ line = Number.MAX_SAFE_INTEGER }: Row) => line;
    return this.rows.toSorted(
      (a, b) => (a.file ?? "").localeCompare(b.file ?? "", "en") || lineOf(a) - lineOf(b),
    );
  }

  /** Does nothing if either is paired already. */
  pair(row: Row, requirement: Requirement): void {
    if (this.pairs.has(row) || this.taken.has(requirement)) return;
    this.pairs.set(row, requirement);
    this.taken.add(requirement);
  }
}

interface Words {
  /** What comes before the keyword. */
  leadIn: string;
  all: Set<string>;
  own: Set<string>;
}

function wordsOf(text: string): Words {
  const at = Math.max(0, text.search(KEYWORD));
  const setOf = (part: string) =>
    new Set(splitWords(part).flatMap((word) => (FILLER.test(word) ? [] : word.replace(/s$/, ""))));
  return { leadIn: text.slice(0, at), all: setOf(text), own: setOf(text.slice(at)) };
}

/** Dice's coefficient. The items of one list share a lead-in, which does not make them alike. */
function likenessOf(a: Words, b: Words): number {
  const part = a.leadIn === b.leadIn && a.own.size > 0 ? "own" : "all";
  const shared = [...a[part]].filter((word) => b[part].has(word)).length;
  return (2 * shared) / (a[part].size + b[part].size || 1);
}
