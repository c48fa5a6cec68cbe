import { ifReadable } from "../base/errors.js";
import { groupBy } from "../base/group-by.js";
import { locateIn } from "../base/positions.js";
import type { ProseBlock, Span } from "../markdown/model.js";
import { countWhile } from "../markdown/offset-map.js";
import { parseDocument } from "../markdown/parse.js";
import { maskCode, spanIn, withBackticks } from "./prose/blocks.js";
import { findKeywords, type Level, strongest, termOfAnswer } from "./prose/keywords.js";
import { sentencesIn, splitSentences } from "./prose/sentences.js";
import { type Requirement, requirementsAmong } from "./requirements/requirements.js";
import type { SpecFile } from "./spec.js";

/** Whole sentences or table cells of a spec that follow each other. It needs no keyword. */
export interface Excerpt {
  text: string;
  file: string;
  line: number;
  lastLine: number;
}

/** Its span is in offsets. */
interface Piece extends Span {
  text: string;
  block: ProseBlock;
}

/** The same for two texts that differ only in backticks, bars, spaces, stops or the style of quotes. */
export function keyOfQuotation(text: string): string {
  return text
    .normalize()
    .replace(/[`|]/g, "")
    .replace(/[.,;:](?=\s|$)|\s/g, "")
    .replace(/[‘’“”']/g, '"');
}

/** A quotation may be copied from the page as it shows, or from its Markdown. */
export function keysOfQuotation(text: string): string[] {
  const prose = ifReadable(() => parseDocument(text).prose).flat();
  const shown = prose.map((block) => withBackticks(block)).join(" ");
  return [...new Set([text, shown].map(keyOfQuotation))].filter(Boolean);
}

/** The strongest that a text asks by its own words, or by a "Yes" or "No" in a cell. */
export function levelStatedIn(text: string): Level | undefined {
  const answers = text.split("|").flatMap((cell) => termOfAnswer(cell.trim()) ?? []);
  return strongest([...findKeywords(maskCode(text)), ...answers])?.level;
}

/** A bold label such as "**Caching:**" may be quoted or left out. */
function piecesOf(block: ProseBlock): Span[] {
  const [first, ...others] = sentencesIn(block);
  const label = block.strongSpans.find(({ start }) => start === 0);
  const closer = label && /^.?\s?[:—–-]\s/.exec(block.masked.slice(label.end - 1, label.end + 3));
  const end = label && closer ? label.end - 1 + closer[0].length : Number.POSITIVE_INFINITY;
  if (!first || end >= first.end) return sentencesIn(block);
  return [{ start: first.start, end: end - 1 }, { start: end, end: first.end }, ...others];
}

/** All that a row of a checks file may quote from one file of a spec. */
export class Excerpts {
  readonly #pieces: Piece[];
  readonly #locate: ReturnType<typeof locateIn>;
  /** The keys of all pieces, joined. */
  readonly #keys: string;
  /** Which piece starts at an index of `#keys`. The end counts as one more. */
  readonly #starts = new Map<number, number>();
  readonly #traced: Array<{ offset: number; requirement: Requirement }>;
  readonly #bySize = new Map<number | "row", Array<Excerpt | Requirement>>();

  constructor(private readonly file: SpecFile) {
    this.#locate = locateIn(file.document.text);
    this.#pieces = file.document.prose.flatMap((block) =>
      piecesOf(block).map((sentence) => ({
        ...spanIn(block, sentence.start, sentence.end),
        text: withBackticks(block, sentence),
        block,
      })),
    );
    let keys = "";
    for (const [index, { text }] of this.#pieces.entries()) {
      this.#starts.set(keys.length, index);
      keys += keyOfQuotation(text);
    }
    this.#starts.set(keys.length, this.#pieces.length);
    this.#keys = keys;
    this.#traced = requirementsAmong(file.statements)
      .map(({ offset }, index) => ({
        offset,
        requirement: file.requirements[index] as Requirement,
      }))
      .filter(({ requirement }) => requirement.level !== "may")
      .sort((a, b) => a.offset - b.offset);
  }

  /** Each place that has these words. Part of a sentence is none: the rest could say the opposite. */
  find(key: string): Array<Excerpt | Requirement> {
    const found: Array<Excerpt | Requirement> = [];
    for (let at = this.#keys.indexOf(key); at >= 0; at = this.#keys.indexOf(key, at + 1)) {
      const [from, to] = [this.#starts.get(at), this.#starts.get(at + key.length)];
      if (from === undefined || to === undefined) continue;
      found.push(this.#join(this.#pieces.slice(from, to)));
    }
    return found;
  }

  /** The table rows for a table row, and else the runs of as many sentences in one paragraph. */
  shapedLike(text: string): Array<Excerpt | Requirement> {
    const masked = maskCode(text);
    const size = masked.includes("|") ? "row" : splitSentences(masked).length;
    const found = this.#bySize.get(size) ?? this.#runsOf(size).map((run) => this.#join(run));
    this.#bySize.set(size, found);
    return found;
  }

  #runsOf(size: number | "row"): Piece[][] {
    if (size === "row") {
      const inTables = this.#pieces.filter(({ block }) => block.row);
      return [...groupBy(inTables, ({ block }) => block.row).values()];
    }
    return this.#pieces.flatMap(({ block }, index, all) =>
      all[index + size - 1]?.block === block ? [all.slice(index, index + size)] : [],
    );
  }

  /** A sentence that is one MUST or SHOULD stands for that requirement. */
  #join(pieces: Piece[]): Excerpt | Requirement {
    const [{ start }, { end }] = [pieces[0] as Piece, pieces.at(-1) as Piece];
    const before = (limit: number) => countWhile(this.#traced, ({ offset }) => offset < limit);
    const [only, ...others] = this.#traced.slice(before(start), before(end));
    if (only && others.length === 0 && pieces.length === 1) return only.requirement;
    const text = pieces.map(({ text, block }, index) => {
      const previous = pieces[index - 1]?.block;
      if (!previous) return text;
      return (block.row && block !== previous ? " | " : " ") + text;
    });
    return {
      text: text.join(""),
      file: this.file.name,
      line: this.#locate(start).line,
      lastLine: this.#locate(end - 1).line,
    };
  }
}
