import { locateIn } from "../../base/positions.js";
import type { MarkedText, Span } from "../../markdown/model.js";
import { spanAround } from "../../markdown/offset-map.js";

/** Finds the lines of a text that have a name. It is read once, for any number of names. */
export class Mentions {
  readonly #offsets = new Map<string, number[]>();
  readonly #locate: ReturnType<typeof locateIn>;

  /** `excluded` are lists of spans, each in order. */
  constructor(text: string, ...excluded: Array<readonly Span[]>) {
    this.#locate = locateIn(text);
    for (const { 0: word, index } of text.matchAll(/[\w$-](?:[\w$./-]*[\w$])?/g)) {
      // An ordinary word is a name only in a code span or in quotes.
      const around = text.charAt(index - 1) + text.charAt(index + word.length);
      const isName = /[a-z][A-Z]|\//.test(word) || /^(["'`])\1$/.test(around);
      if (!isName || excluded.some((spans) => spanAround(spans, index))) continue;
      if (!this.#offsets.get(word)?.push(index)) this.#offsets.set(word, [index]);
    }
  }

  linesOf(names: readonly string[], outside?: Span): number[] {
    const lines = names
      .flatMap((name) => this.#offsets.get(name) ?? [])
      .filter((offset) => !outside || offset < outside.start || offset >= outside.end)
      .map((offset) => this.lineAt(offset));
    return [...new Set(lines)].sort((a, b) => a - b);
  }

  lineAt(offset: number): number {
    return this.#locate(offset).line;
  }
}

/** What `generate` writes, with its markers. */
export function regionSpans({ regions }: MarkedText): Span[] {
  return regions.map(({ beginMarker, endMarker }) => ({
    start: beginMarker.start,
    end: endMarker.end,
  }));
}
