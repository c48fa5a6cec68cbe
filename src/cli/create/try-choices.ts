import { InputError } from "../../base/errors.js";
import { planProject } from "../../commands/create/plan.js";
import { printable } from "../../report/printable.js";
import type { Session } from "../session.js";
import { today } from "../today.js";
import type { Choices } from "./choices.js";

/** Makes the project in memory, so that an answer is refused on the spot. Prints why, if it is. */
export async function tryChoices({ colors, print }: Session, choices: Choices): Promise<boolean> {
  const { additions, addons, revisions, ...answers } = choices;
  const trial = { packageManager: { name: "npm" }, toolSpec: "*", today: today() } as const;
  try {
    await planProject(answers, { ...trial, additions, addons, revisions });
    return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    print(colors.red(`  ${printable(error.message)}`));
    return false;
  }
}
