import { InputError } from "../../base/errors.js";
import { draftProject } from "../../commands/create/plan.js";
import { printable } from "../../report/printable.js";
import type { Session } from "../session.js";
import { today } from "../today.js";
import type { Choices } from "./choices.js";

/** The project that the choices make, in memory. */
export function draftChoices({ additions, addons, revisions, languages, ...answers }: Choices) {
  const trial = { packageManager: { name: "npm" }, toolSpec: "*", today: today() } as const;
  return draftProject(answers, { ...trial, additions, addons, revisions, languages });
}

/** Refuses an answer on the spot, and prints why. */
export async function tryChoices({ colors, print }: Session, choices: Choices): Promise<boolean> {
  try {
    await draftChoices(choices);
    return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    print(colors.red(`  ${printable(error.message)}`));
    return false;
  }
}
