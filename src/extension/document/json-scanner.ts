/** Walks the text of an example, past the comments and other notation that authors put in JSON. */
export class JsonScanner {
  index = 0;

  constructor(readonly text: string) {}

  get next(): string {
    return this.text.charAt(this.index);
  }

  /** Consumes what a sticky pattern matches here. */
  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.index;
    const match = pattern.exec(this.text)?.[0];
    if (match) this.index += match.length;
    return match || undefined;
  }

  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.index;
    return pattern.test(this.text);
  }

  /** Skips space and comments, and tells whether one of them says that something is left out. */
  skipTrivia(): boolean {
    let omits = false;
    for (let trivia = this.take(TRIVIA); trivia; trivia = this.take(TRIVIA)) {
      omits ||= OMISSION.test(trivia);
    }
    return omits;
  }

  /** Skips an expression of program code, up to the separator or bracket that ends it. */
  skipExpression(): void {
    for (let depth = 0; this.next; ) {
      if (this.take(CODE_STRING)) continue;
      if (depth === 0 && this.sees(/[,;\n)\]}]|\/[/*]/y)) return;
      if (this.sees(/[([{]|(?<=\w)</y)) depth++;
      else if (depth > 0 && this.sees(/[)\]}]|(?<!=)>/y)) depth--;
      this.index++;
    }
  }
}

/** Space, comments, notes after an arrow, and the markers of a diff. */
const TRIVIA =
  /\s+|(?:\/\/|#).*|\/\*[\s\S]*?(?:\*\/|$)|(?<=^|\n)[+-](?=\s)|(?:←|<--)(?![ \t]*[{[]).*/y;
const OMISSION =
  /\.\.\.|…|\b(?:other|more|rest|remaining|omitted|elided|etc|existing|additional|standard|same as|as above)\b/i;
const CODE_STRING = /"(?:[^"\\\n]|\\.){0,999}"|'(?:[^'\\\n]|\\.){0,999}'/y;
