import type { Token, TypeForm, TypeSyntax } from "./syntax.js";

/** Thrown where the tokens are not what the grammar expects. It is no `Error`, to stay cheap. */
export const MISMATCH = Symbol("mismatch");

const CONTINUES_BEFORE = new Set(["|", "&", "?", ":", ".", "=>", "=", "+", "extends"]);
const CONTINUES_AFTER = new Set([...CONTINUES_BEFORE, "<"]);

/** A position in a list of tokens. */
export class Cursor {
  at = 0;

  constructor(readonly tokens: Token[]) {}

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.at + ahead, this.tokens.length - 1)] as Token;
  }

  get isAtEnd(): boolean {
    return this.peek().kind === "end";
  }

  next(): Token {
    const token = this.peek();
    if (token.kind !== "end") this.at++;
    return token;
  }

  sees(...texts: string[]): boolean {
    return texts.includes(this.peek().text);
  }

  take(text: string): boolean {
    if (this.peek().text !== text) return false;
    this.at++;
    return true;
  }

  expect(text: string): void {
    if (!this.take(text)) throw MISMATCH;
  }

  word(): string {
    if (this.peek().kind !== "word") throw MISMATCH;
    return this.next().text;
  }

  dottedName(): string {
    let name = this.word();
    while (this.take(".")) name += `.${this.word()}`;
    return name;
  }

  /** Steps over one token, or over a pair of brackets with all that they hold. */
  skip(): void {
    const { closer } = this.next();
    if (closer !== undefined) this.at = closer + 1;
  }

  /** Steps to the end of a member or statement, whatever it holds. */
  skipItem(): void {
    let angles = 0;
    for (const from = this.at; !this.isAtEnd && !this.sees(";", "}"); this.skip()) {
      const { text, startsLine } = this.peek();
      if (text === "," && angles === 0) return;
      const before = this.peek(-1)?.text;
      const continues =
        CONTINUES_BEFORE.has(text) ||
        CONTINUES_AFTER.has(before) ||
        (angles > 0 && (before === "," || text === ">"));
      if (this.at > from && startsLine && !continues) return;
      if (text === "<") angles++;
      else if (text === ">" && angles > 0) angles--;
    }
  }

  /** Gives undefined, and stays where it is, if the tokens do not fit. */
  attempt<Result>(parse: () => Result): Result | undefined {
    const from = this.at;
    try {
      return parse();
    } catch (error) {
      if (error !== MISMATCH) throw error;
      this.at = from;
      return undefined;
    }
  }

  /** A type that is written from `from` up to here. */
  finish(from: number, form: TypeForm): TypeSyntax {
    return Object.assign(form, { tokens: this.tokens, from, to: this.at });
  }
}
