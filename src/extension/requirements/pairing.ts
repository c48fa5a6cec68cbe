import { groupBy } from "../../base/group-by.js";
import type { Extension } from "../extension.js";
import { findKeywords } from "../prose/keywords.js";
import { findRewordings, likenessOf } from "../prose/rewordings.js";
import { type Word, wordsOf } from "../prose/words.js";
import type { Requirement } from "./requirements.js";

/** What a row of a checks file says about its requirement. */
export interface Citation {
  text: string;
  /** Set for a row that quotes nothing. */
  source?: string;
  file?: string;
  line?: number;
}

/** The last unchanged requirement before something, and how many steps after it that stands. */
interface Anchor {
  after?: Requirement;
  position: number;
}

/** The requirements that need a row. */
export function tracedRequirements({ requirements }: Extension): Requirement[] {
  return requirements.filter(({ level }) => level !== "may");
}

/** Which row stands for which requirement. Each pass pairs some of those that are left. */
export class Pairing<Row extends Citation> {
  readonly pairs = new Map<Row, Requirement>();
  private readonly taken = new Set<Requirement>();
  private readonly aside = new Set<Row>();

  /** Pairs the rows that quote a requirement exactly. */
  constructor(
    private readonly rows: readonly Row[],
    private readonly requirements: readonly Requirement[],
  ) {
    const quoting = groupBy(inOldOrder(rows), ({ text }) => text);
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
    return this.rows.filter((row) => !this.pairs.has(row) && !this.aside.has(row));
  }

  get requirementsLeft(): Requirement[] {
    return this.requirements.filter((each) => !this.taken.has(each));
  }

  /** Pairs rows with those of `requirements` that are their rewording. */
  pairReworded(requirements = this.requirementsLeft): void {
    const rows = this.rowsLeft;
    if (rows.length === 0 || requirements.length === 0) return;
    const places = this.findPlaces();
    const parts = new Map(
      [...rows, ...requirements].map((each) => [each, splitAtKeyword(each.text)]),
    );
    const partsOf = (each: Row | Requirement) => parts.get(each) as SplitText;
    const rewordings = findRewordings(
      rows,
      requirements,
      (each) => partsOf(each).all,
      (row, requirement) => {
        const [old, now] = [partsOf(row), partsOf(requirement)];
        // The items of one list share a lead-in, which does not make them alike.
        const part = old.leadIn === now.leadIn && old.own.length > 1 ? "own" : "all";
        const [from, to] = [places.get(row), places.get(requirement)];
        const isNear = from !== undefined && from.after === to?.after;
        const isInPosition = isNear && from.position === 1 && to?.position === 1;
        return {
          likeness: likenessOf(old[part], now[part]),
          distance: isInPosition ? "samePosition" : isNear ? "samePassage" : "elsewhere",
          sharedTraits: Number(isNear) + Number(isInPosition),
        };
      },
    );
    for (const [row, requirement] of rewordings) this.pair(row, requirement);
  }

  /** A row without a line has no place. */
  private findPlaces(): Map<Row | Requirement, Anchor> {
    const places = new Map<Row | Requirement, Anchor>();
    const walk = <Item extends Row | Requirement>(
      items: readonly Item[],
      unchanged: (item: Item) => Requirement | undefined,
    ) => {
      let anchor: Anchor = { position: 0 };
      for (const item of items) {
        const after = unchanged(item);
        anchor = after ? { after, position: 0 } : { ...anchor, position: anchor.position + 1 };
        if (item.line) places.set(item, anchor);
      }
    };
    const rows = this.rows.filter((row) => !this.aside.has(row));
    walk(inOldOrder(rows), (row) => this.pairs.get(row));
    walk(this.requirements, (each) => (this.taken.has(each) ? each : undefined));
    return places;
  }

  /** For a row that stands for something else than a requirement of its own. */
  setAside(row: Row): void {
    this.aside.add(row);
  }

  /** Does nothing if either is paired already. */
  pair(row: Row, requirement: Requirement): void {
    if (this.pairs.has(row) || this.taken.has(requirement)) return;
    this.pairs.set(row, requirement);
    this.taken.add(requirement);
  }
}

export function inOldOrder<Row extends Citation>(rows: readonly Row[]): Row[] {
  const lineOf = ({ line = Number.MAX_SAFE_INTEGER }: Row) => line;
  return rows.toSorted(
    (a, b) => (a.file ?? "").localeCompare(b.file ?? "", "en") || lineOf(a) - lineOf(b),
  );
}

interface SplitText {
  /** What comes before the keyword. */
  leadIn: string;
  all: Word[];
  /** From the keyword on. */
  own: Word[];
}

function splitAtKeyword(text: string): SplitText {
  const at = findKeywords(text).find(({ level }) => level !== "may")?.start ?? 0;
  return { leadIn: text.slice(0, at), all: wordsOf(text), own: wordsOf(text.slice(at)) };
}
