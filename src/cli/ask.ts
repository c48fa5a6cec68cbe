import prompts, { type PromptObject } from "prompts";
import { Interrupted } from "../base/errors.js";

export type Question = Omit<PromptObject, "name">;

export async function ask<Answer>(question: Question): Promise<Answer> {
  const { answer } = await prompts({ ...question, name: "answer" });
  // On Ctrl-C, Ctrl-D and Esc, prompts resolves without an answer.
  if (answer === undefined) throw new Interrupted("Cancelled. Nothing was written.");
  return answer;
}
