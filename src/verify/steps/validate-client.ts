import type { ClientStep } from "../file/format.js";
import type { YamlPath } from "../file/yaml.js";
import { Scope, type StepsContext } from "./validate.js";

/** The members that say what a step does, each with those that may go with it. */
const COMPANIONS = {
  declare: [],
  receive: ["params", "expect", "notBeforeMs", "notify", "reply"],
  never: ["params"],
  finishes: [],
} satisfies Partial<Record<keyof ClientStep, Array<keyof ClientStep>>>;
const KINDS_OF_STEP = Object.keys(COMPANIONS) as Array<keyof typeof COMPANIONS>;

/** Refuses steps for clients that could not run, or could not fail. */
export function validateClientSteps(steps: ClientStep[], at: YamlPath, context: StepsContext) {
  const { yaml } = context;
  const scope = new Scope(context);
  for (const [index, step] of steps.entries()) {
    const path = [...at, index];
    const refuse = (member: string, message: string) => yaml.errorAt([...path, member], message);
    const [kind, rival] = KINDS_OF_STEP.filter((own) => step[own] !== undefined);
    if (!kind || rival) throw yaml.errorAt(path, `A step has one of ${KINDS_OF_STEP.join(", ")}.`);
    const allowed: string[] = [kind, ...COMPANIONS[kind]];
    const stray = Object.keys(step).find((member) => !allowed.includes(member));
    if (stray) throw refuse(stray, `\`${stray}\` does not go with \`${kind}\`.`);
    if (kind === "declare" && index > 0) throw refuse(kind, "Only the first step can `declare`.");
    if (step.notBeforeMs && !steps.slice(0, index).some(({ receive }) => receive)) {
      throw refuse("notBeforeMs", "`notBeforeMs` needs a `receive` step before it.");
    }
    if (step.expect && Object.keys(step.expect).length === 0) {
      throw refuse("expect", "An empty `expect` could not fail.");
    }
    if (step.reply && Object.keys(step.reply).length !== 1) {
      throw refuse("reply", "A `reply` has a `result` or an `error`.");
    }
    scope.readPattern(step.expect, [...path, "expect"]);
    for (const member of ["notify", "reply"] as const) {
      scope.readValue(step[member], [...path, member]);
    }
  }
  if (!steps.some((step) => step.expect ?? step.notBeforeMs ?? step.never ?? step.finishes)) {
    const message =
      "These steps could not fail. Add `expect`, `notBeforeMs`, `never` or `finishes`.";
    throw yaml.errorAt(at, message);
  }
}
