/** Plain text, with names from the input in backticks. */
export interface Wording {
  /** What is wrong. */
  message: string;
  /** What to do about it. */
  hint?: string;
}

/**
 * What a finding says, as data: one of its rule's kinds, and the arguments. Code decides by those,
 * and only what prints the finding asks for the words.
 */
export class FindingMessage {
  readonly #wording: () => Wording;

  constructor(
    readonly kind: string,
    readonly args: readonly unknown[],
    wording: () => Wording,
  ) {
    this.#wording = wording;
  }

  /** The names that say what it is about: all arguments but an object of details. */
  get subject(): string[] {
    return this.args.flat().flatMap((argument) => {
      if (argument instanceof FindingMessage) return [argument.kind, ...argument.subject];
      return typeof argument === "object" || argument === undefined ? [] : String(argument);
    });
  }

  /** The same for two messages of one kind about one subject. */
  get subjectKey(): string {
    return JSON.stringify([this.kind, ...this.subject]);
  }

  /** The same for two messages of one kind with the same arguments, details included. */
  get key(): string {
    return JSON.stringify(this);
  }

  get text(): string {
    return this.word().message;
  }

  word(): Wording {
    return this.#wording();
  }

  /** The same kind and arguments, in words that are changed in part. */
  amend(change: (wording: Wording) => Partial<Wording>): FindingMessage {
    return new FindingMessage(this.kind, this.args, () => {
      const wording = this.word();
      return { ...wording, ...change(wording) };
    });
  }

  followedBy(sentence: string): FindingMessage {
    return this.amend(({ message }) => ({ message: `${message} ${sentence}` }));
  }
}

type Wordings = Record<string, (...args: never[]) => Wording | string>;

/**
 * Turns the wording of each kind into a function that takes the same arguments. The subject comes
 * first, and details that may change while the defect stays go in a last object. Lint baselines
 * store the kind and the subject, so neither can change without a migration.
 */
export function defineMessages<Table extends Wordings>(table: Table) {
  const entries = Object.entries(table).map(([kind, word]) => [
    kind,
    (...args: never[]) => new FindingMessage(kind, args, () => asWording(word(...args))),
  ]);
  return Object.fromEntries(entries) as {
    [Kind in keyof Table]: (...args: Parameters<Table[Kind]>) => FindingMessage;
  };
}

function asWording(words: Wording | string): Wording {
  return typeof words === "string" ? { message: words } : words;
}

const MAX_QUOTED_LENGTH = 120;

/** A name from the input, as messages show it. */
export function quote(name: string | number): string {
  const text = String(name).replaceAll("`", "'");
  return `\`${text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text}\``;
}
