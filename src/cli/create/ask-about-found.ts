import { describeReading, type Found } from "../../commands/create/from/survey.js";
import { printable } from "../../report/printable.js";
import { ask } from "../ask.js";
import { confirm, select, selectSeveral } from "../question-kinds.js";

const LEAVE_OUT = "leave it out";

/** Sets what is `chosen`: first for what is in doubt, then for what the author wants to correct. */
export async function askAboutFound(
  found: Found[],
  { canLeaveOut }: { canLeaveOut: boolean },
): Promise<void> {
  const askAbout = async (each: Found) => {
    const { place, label, readings } = each;
    const answers = readings.map(describeReading);
    const question = printable(`Line ${place.line}, ${label}`);
    const answer = await ask<string>(
      select(question, canLeaveOut ? [...answers, LEAVE_OUT] : answers),
    );
    each.chosen = readings[answers.indexOf(answer)];
    if (each.chosen) Object.assign(each, { doubt: undefined, evidence: "your answer" });
  };
  const open = found.filter(({ readings }) => readings.length > 0);
  for (const each of open) if (each.doubt) await askAbout(each);
  if (open.length === 0 || (await ask(confirm("Is all of that right?", true)))) return;

  const byNumber = (number: string) => open[Number(number) - 1] as Found;
  const describe = (number: string) => {
    const { label, chosen } = byNumber(number);
    return printable(`${label}, ${chosen ? describeReading(chosen) : "left out"}`);
  };
  const numbers = open.map((_, index) => String(index + 1));
  const wrong = await ask<string[]>(selectSeveral("Which are wrong?", numbers, describe));
  for (const number of wrong) await askAbout(byNumber(number));
}
