import { posix } from "node:path";
import { groupBy } from "../base/group-by.js";
import {
  type Excerpt,
  Excerpts,
  keyOfQuotation,
  keysOfQuotation,
  levelStatedIn,
} from "./excerpts.js";
import type { Extension } from "./extension.js";
import { findRewordings, likenessOf } from "./prose/rewordings.js";
import { type Word, wordsOf } from "./prose/words.js";
import { type Citation, inOldOrder, Pairing, tracedRequirements } from "./requirements/pairing.js";
import type { Requirement } from "./requirements/requirements.js";
import type { SpecFile } from "./spec.js";

/** What a row stands for: a MUST or SHOULD, or any other words that its author has chosen. */
export type Quoted = Requirement | Excerpt;

export function isRequirement(quoted: Quoted): quoted is Requirement {
  return "level" in quoted;
}

/** The rows around one that was not found, as they were found. */
interface Neighbours<Row> {
  previous?: readonly [Row, Quoted];
  next?: Quoted;
}

/** Where the spec has the words of each row of a checks file. */
export class RowPlaces<Row extends Citation> {
  /** The rows of the MUSTs and SHOULDs, of which each has one. */
  readonly pairing: Pairing<Row>;
  readonly requirements: Requirement[];
  private readonly others = new Map<Row, Excerpt>();
  /** Copies of a row, with its `text` and `line`, test more of the same words and go where it goes. */
  private readonly originals = new Map<Row, Row>();
  private readonly rows: Row[];
  private excerpts?: Excerpts[];

  /** Finds the rows whose words are in the spec. */
  constructor(
    rows: readonly Row[],
    private readonly extension: Extension,
  ) {
    this.rows = inOldOrder(rows.filter(({ source }) => !source));
    this.requirements = tracedRequirements(extension);
    this.pairing = new Pairing(this.rows, this.requirements);
    if (this.pairing.rowsLeft.length === 0) return;
    const alike = groupBy(this.rows, ({ text, file, line }) => JSON.stringify([text, file, line]));
    for (const [first, ...copies] of alike.values()) {
      for (const copy of copies.filter((row) => row.line && !this.pairing.pairs.has(row))) {
        this.originals.set(copy, first);
        this.pairing.setAside(copy);
      }
    }
    this.findQuotations();
  }

  get(row: Row): Quoted | undefined {
    const original = this.originals.get(row) ?? row;
    return this.pairing.pairs.get(original) ?? this.others.get(original);
  }

  /** The row's `text` as it has to be now. An author's quotation stays as typed while it holds. */
  textOf(row: Row): string {
    const quoted = this.get(row);
    if (!quoted || quoted.text === row.text) return row.text;
    const holds =
      !isRequirement(quoted) && keysOfQuotation(row.text).includes(keyOfQuotation(quoted.text));
    return holds ? row.text : quoted.text;
  }

  /**
   * Finds the rows whose words have changed. `requirements` are those that may be such words, and
   * `before` gives the spec as it is stored, which a command may just have edited.
   */
  findReworded(requirements?: Requirement[], before?: () => SpecFile[] | undefined): void {
    // A row without a keyword must not take a new MUST while its own sentence is still there.
    const isPlain = ({ text }: Row) => [undefined, "may"].includes(levelStatedIn(text));
    this.findRewordedExcerpts(this.pairing.rowsLeft.filter(isPlain), before);
    this.pairing.pairReworded(requirements);
    this.findRewordedExcerpts(
      this.pairing.rowsLeft.filter((row) => !isPlain(row)),
      before,
    );
  }

  private findQuotations(): void {
    const byKey = groupBy(this.requirements, ({ text }) => keyOfQuotation(text));
    const neighbours = this.neighbours();
    const free = new Set(this.pairing.requirementsLeft);
    for (const row of this.pairing.rowsLeft) {
      const keys = keysOfQuotation(row.text);
      const stated = keys.flatMap((key) => byKey.get(key) ?? []);
      const found: Quoted[] =
        stated.length > 0
          ? stated
          : keys.flatMap((key) => this.files.flatMap((file) => file.find(key)));
      const available = found.filter((each) => !isRequirement(each) || free.has(each));
      const quoted = this.nearest(row, available, neighbours.get(row));
      if (!quoted) continue;
      if (isRequirement(quoted)) {
        free.delete(quoted);
        this.pairing.pair(row, quoted);
      } else this.place(row, quoted);
    }
  }

  /** Of several places with the same words, the one where the row before it suggests. */
  private nearest(row: Row, found: Quoted[], { previous }: Neighbours<Row> = {}) {
    const shift = previous ? previous[1].line - (previous[0].line ?? previous[1].line) : 0;
    const distance = ({ line }: Quoted) =>
      line === row.line ? -1 : Math.abs(line - (row.line ?? 0) - shift);
    const atHome = found.filter((each) => this.isInFileOf(row, each));
    return (atHome.length > 0 ? atHome : found).toSorted((a, b) => distance(a) - distance(b))[0];
  }

  private isInFileOf({ file }: Row, quoted: Quoted): boolean {
    if (file === undefined) return quoted.file === this.extension.spec?.name;
    return posix.basename(file) === posix.basename(quoted.file);
  }

  /**
   * Most sentences have no row, so a like one may have been there all along. Unless it is known to
   * be new, it has to be much alike, have all the names, and stand between the same rows.
   */
  private findRewordedExcerpts(rows: Row[], before?: () => SpecFile[] | undefined): void {
    const placed = rows.filter(({ line }) => line !== undefined);
    if (placed.length === 0) return;
    const neighbours = this.neighbours();
    const taken = new Set(
      [...this.requirements, ...this.others.values()].map(({ text }) => keyOfQuotation(text)),
    );
    const shapes = new Set(
      placed.flatMap(({ text }) => this.files.map((file) => file.shapedLike(text))),
    );
    const candidates = [...shapes]
      .flat()
      .filter((each): each is Excerpt => !isRequirement(each))
      .filter(({ text }) => !taken.has(keyOfQuotation(text)));
    const words = new Map([...placed, ...candidates].map((each) => [each, wordsOf(each.text)]));
    const wordsIn = (each: Row | Excerpt) => words.get(each) as Word[];
    const old = before?.()?.map((file) => new Excerpts(file));
    // Each is compared with many.
    const searched = new Map<Row | Excerpt, boolean | undefined>();
    const wasThere = (each: Row | Excerpt) => {
      if (old && !searched.has(each)) {
        const keys = keysOfQuotation(each.text);
        searched.set(
          each,
          old.some((file) => keys.some((key) => file.find(key).length > 0)),
        );
      }
      return searched.get(each);
    };

    const rewordings = findRewordings(placed, candidates, wordsIn, (row, excerpt) => {
      // A MUST that has become a MAY, or lost its keyword, is gone.
      if (levelStatedIn(row.text) !== levelStatedIn(excerpt.text)) return undefined;
      const likeness = likenessOf(wordsIn(row), wordsIn(excerpt));
      const sharedTraits = Number(row.line === excerpt.line);
      if (wasThere(excerpt) === false) {
        return { likeness, distance: "sameSection", sharedTraits };
      }
      const names = new Set(wordsIn(excerpt).map(({ literal }) => literal));
      const isPlausible =
        wordsIn(row).every(({ literal }) => literal === undefined || names.has(literal)) &&
        this.isInFileOf(row, excerpt) &&
        isBetween(excerpt, neighbours.get(row)) &&
        !wasThere(row);
      return isPlausible ? { likeness, distance: "elsewhere", sharedTraits } : undefined;
    });
    const used = new Set<Excerpt>();
    for (const [row, excerpt] of rewordings) {
      if (this.others.has(row) || used.has(excerpt)) continue;
      used.add(excerpt);
      this.place(row, excerpt);
    }
  }

  private place(row: Row, excerpt: Excerpt): void {
    this.others.set(row, excerpt);
    this.pairing.setAside(row);
  }

  private neighbours(): Map<Row, Neighbours<Row>> {
    const all = new Map<Row, Neighbours<Row>>();
    const placed = this.rows.filter(({ line }) => line !== undefined);
    for (const rows of groupBy(placed, ({ file }) => file).values()) {
      let around: Neighbours<Row> = {};
      for (const row of rows) {
        const quoted = this.get(row);
        if (quoted) {
          around.next = quoted;
          around = { previous: [row, quoted] };
        } else all.set(row, around);
      }
    }
    return all;
  }

  private get files(): Excerpts[] {
    this.excerpts ??= this.extension.specFiles.map((file) => new Excerpts(file));
    return this.excerpts;
  }
}

function isBetween<Row>(excerpt: Excerpt, { previous, next }: Neighbours<Row> = {}): boolean {
  return excerpt.lastLine >= (previous?.[1].line ?? 0) && excerpt.line <= (next?.line ?? Infinity);
}
