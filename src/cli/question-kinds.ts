import type { Question } from "./ask.js";

export function text(message: string, initial?: string): Question {
  return { type: "text", message, initial };
}

export function confirm(message: string, initial: boolean): Question {
  return { type: "confirm", message, initial };
}

export function select<Value extends string>(
  message: string,
  values: readonly Value[],
  describe: (value: Value) => string = () => "",
): Question {
  const width = Math.max(...values.map((value) => value.length));
  const choices = values.map((value) => ({
    value,
    title: `${value.padEnd(width)}  ${describe(value)}`.trimEnd(),
  }));
  return { type: "select", message, choices, hint: "Arrow keys, then Enter" };
}

export function selectSeveral(...options: Parameters<typeof select<string>>): Question {
  const hint = "Space marks, Enter goes on";
  return { ...select(...options), type: "multiselect", hint, instructions: false, onRender };
}

/** Once answered, prompts repeats the titles of the marked choices, which would fill several lines. */
function onRender(this: { done: boolean; value: { title: string; value: string }[] }): void {
  if (this.done) for (const choice of this.value) choice.title = choice.value;
}
