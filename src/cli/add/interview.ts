import { refusalOf } from "../../base/errors.js";
import type { AnyRequest } from "../../commands/add/addition.js";
import { tryRequest } from "../../commands/add/try-request.js";
import type { Extension } from "../../extension/extension.js";
import { printable } from "../../report/printable.js";
import type { Session } from "../session.js";

export type Answers = Partial<AnyRequest>;

/** No schema has this name, so a request can be tried before its own name is known. */
const STAND_IN_NAME = "notNamedYet";

/** Builds one request from answers, and tries each of them as `add` would its flags. */
export class Interview {
  /** The flags, and the answers so far. */
  request: AnyRequest;
  /** For what a request cannot be tried without, until it is answered. */
  standIns: Answers = {};

  constructor(
    readonly session: Session,
    readonly extension: Extension,
    flags: Omit<AnyRequest, "name">,
  ) {
    this.request = { ...flags, name: STAND_IN_NAME };
  }

  /** The extension as it would be with these answers too. */
  try(answers: Answers = {}): Extension {
    return tryRequest(this.extension, { ...this.standIns, ...this.request, ...answers });
  }

  /** Why `add` would refuse these answers, if it would. */
  problemWith(answers: Answers): string | undefined {
    return refusalOf(() => this.try(answers));
  }

  /** Asks until `check` takes the answers, and keeps them. */
  async settle(
    ask: () => Promise<Answers>,
    check: (answers: Answers) => unknown = (answers) => this.try(answers),
  ): Promise<void> {
    this.keep(await this.askUntil(ask, check));
  }

  /** The same for one flag, unless it was given. */
  async settleFlag<Key extends keyof Answers>(
    key: Key,
    ask: () => Promise<Answers[Key]>,
  ): Promise<void> {
    if (this.request[key] === undefined) await this.settle(async () => ({ [key]: await ask() }));
  }

  async askUntil<Answer>(
    ask: () => Promise<Answer>,
    check: (answer: Answer) => unknown,
  ): Promise<Answer> {
    for (;;) {
      const answer = await ask();
      const problem = refusalOf(() => check(answer));
      if (!problem) return answer;
      this.say(problem);
    }
  }

  keep(answers: Answers): void {
    this.request = { ...this.request, ...answers };
  }

  say(problem: string): void {
    this.session.print(this.session.colors.red(`  ${printable(problem)}`));
  }
}
