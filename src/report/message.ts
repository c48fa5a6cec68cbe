/** Plain text, with names from the input in backticks. */
export interface Wording {
  /** What is wrong. */
  message: string;
  /** What to do about it. */
  hint?: string;
}

/** `versionAdvice` is what the hint of a break offers in place of a new identifier. */
type Word = (versionAdvice?: string) => Wording;

/**
 * What a finding says, as data: one of its rule's kinds, and the arguments. Code decides by those,
 * and only what prints the finding asks for the words.
 */
export class FindingMessage {
  readonly #wording: Word;

  constructor(
    readonly kind: string,
    readonly args: readonly unknown[],
    wording: Word,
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

  word(versionAdvice?: string): Wording {
    return this.#wording(versionAdvice);
  }

  /** The same kind and arguments, in words that are changed in part. */
  amend(change: (wording: Wording) => Partial<Wording>): FindingMessage {
    return new FindingMessage(this.kind, this.args, (versionAdvice) => {
      const wording = this.word(versionAdvice);
      return { ...wording, ...change(wording) };
    });
  }

  withHint(hint: string | undefined): FindingMessage {
    return this.amend(() => ({ hint }));
  }

  withVersionAdvice(advice: string): FindingMessage {
    return new FindingMessage(this.kind, this.args, () => this.word(advice));
  }

  followedBy(sentence: string): FindingMessage {
    return this.amend(({ message }) => ({ message: `${message} ${sentence}` }));
  }
}

type Template = string | { message: string; hint?: string | ((versionAdvice?: string) => string) };

/**
 * Turns the wording of each kind into a function that takes the same arguments. The subject comes
 * first, and details that may change while the defect stays go in a last object. Lint baselines
 * store the kind and the subject, so neither can change without a migration.
 */
export function defineMessages<Table extends Record<string, (...args: never[]) => Template>>(
  table: Table,
) {
  const entries = Object.entries(table).map(([kind, word]) => [
    kind,
    (...args: never[]) => new FindingMessage(kind, args, (advice) => fillIn(word(...args), advice)),
  ]);
  return Object.fromEntries(entries) as {
    [Kind in keyof Table]: (...args: Parameters<Table[Kind]>) => FindingMessage;
  };
}

function fillIn(template: Template, versionAdvice?: string): Wording {
  if (typeof template === "string") return { message: template };
  const { message, hint } = template;
  return { message, hint: typeof hint === "function" ? hint(versionAdvice) : hint };
}

const MAX_QUOTED_LENGTH = 120;

/** A name from the input, as messages show it. */
export function quote(name: string | number): string {
  const text = String(name).replaceAll("`", "'");
  return `\`${text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text}\``;
}
