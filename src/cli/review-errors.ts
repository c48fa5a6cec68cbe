import type { Finding } from "../report/finding.js";
import { describeFinding } from "../report/formats/text.js";
import { ask } from "./ask.js";
import type { Session } from "./session.js";

/** Shows each error and asks whether to accept it. Gives the reasons by id, which it asks for without `reason`. */
export async function reviewErrors(
  session: Session,
  errors: readonly Finding[],
  reason?: string,
): Promise<Map<string, string>> {
  const reasons = new Map<string, string>();
  let last: string | undefined;
  for (const [index, error] of errors.entries()) {
    session.print(`\n${describeFinding(error, session.colors)}\n`);
    const message = `Accept this change? (${index + 1} of ${errors.length})`;
    if (!(await ask<boolean>({ type: "confirm", message, initial: false }))) continue;
    last =
      reason ??
      (await ask<string>({
        type: "text",
        message: "Why is it acceptable?",
        initial: last,
        validate: (typed: string) => typed.trim() !== "" || "Give a reason.",
      }));
    reasons.set(error.id ?? "", last);
  }
  session.print();
  return reasons;
}
