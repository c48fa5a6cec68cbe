import { capitalize } from "../../base/casing.js";
import type { AddRequest } from "../../commands/add/addition.js";
import { planStart, type StartPlan } from "../../commands/create/from/index.js";
import { readStart, type Start } from "../../commands/create/from/start.js";
import {
  describeFound,
  type Found,
  type Survey,
  surveyStart,
} from "../../commands/create/from/survey.js";
import type { PackageManager } from "../../project/package-manager.js";
import { printable } from "../../report/printable.js";
import { addCommandOf, toolCommand } from "../add/command-line.js";
import type { Session } from "../session.js";
import { flagWords, shellWord } from "../shell-word.js";

/** The file of `--from`, from reading it to saying what became of it. */
export class AuthorsFile {
  readonly start: Start;
  #survey: Survey | undefined;
  #plan: StartPlan | undefined;
  readonly #notes: string[] = [];
  /** What was chosen before the author had a say. */
  readonly #unasked = new Map<Found, AddRequest | undefined>();

  constructor(
    private readonly session: Session,
    path: string,
  ) {
    this.start = readStart(path, session.cwd);
  }

  /** Shows what was found, asks about what is in doubt, and lets the author correct the rest. */
  async review(identifier: string): Promise<void> {
    this.#survey = surveyStart(this.start, identifier);
    const { found } = this.#survey;
    if (found.length === 0) return;
    for (const each of found) this.#unasked.set(each, each.chosen);
    const { print } = this.session;
    print(`\nFound:\n${found.map((each) => `  ${printable(describeFound(each))}\n`).join("")}`);
    const { askAboutFound } = await import("./ask-about-found.js");
    await askAboutFound(found, { canLeaveOut: this.start.spec !== undefined });
  }

  plan(identifier: string): StartPlan {
    this.#plan = planStart(this.#survey ?? surveyStart(this.start, identifier), this.#notes);
    return this.#plan;
  }

  report(manager: PackageManager | undefined): void {
    const { print } = this.session;
    const { unused = [], unusedBlocks = [] } = this.#plan ?? {};
    for (const note of this.#notes) print(printable(note));
    if (unused.length > 0) print("Not used. A command below an entry puts it in:");
    for (const { file, line, what, requests = [] } of unused) {
      print(printable(`  ${file}:${line} ${what}`));
      const [request, other] = requests;
      if (request)
        print(`    ${addCommandOf(manager, request)}${other ? `  # or --side ${other.side}` : ""}`);
    }
    if (unused.some(({ requests }) => requests?.some(({ on }) => on?.includes("PLACE")))) {
      print(
        "PLACE is a core object, such as Tool, or a method with its part: tools/call --in result.",
      );
    }
    if (unusedBlocks.length > 0) {
      print(`Took nothing from the code blocks at these lines: ${unusedBlocks.join(", ")}.`);
    }
    if (this.start.spec) print("Sentences and tables give the schema no rules.");
  }

  /** The commands that do what the author's answers did. */
  corrections(manager: PackageManager | undefined): string[] {
    return [...this.#unasked].flatMap(([{ chosen }, before]) => {
      if (chosen === before) return [];
      return [
        ...(before ? [removeCommandOf(manager, before)] : []),
        ...(chosen ? [addCommandOf(manager, chosen)] : []),
      ];
    });
  }
}

function removeCommandOf(manager: PackageManager | undefined, request: AddRequest): string {
  const { kind, name, wire = name, side, in: part = "" } = request;
  // Several entries or members can have one key, and only their definitions tell them apart.
  const definition = name + capitalize(part) + capitalize(kind);
  const flags = flagWords({ side: kind === "setting" && side });
  return toolCommand(
    manager,
    "remove",
    [kind, shellWord(side ? wire : definition), ...flags].join(" "),
  );
}
