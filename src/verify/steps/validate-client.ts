import type { ClientCheckStep } from "../file/format.js";
import type { YamlFile, YamlPath } from "../file/yaml.js";
import { CaptureScope } from "./scope.js";
import { readKind } from "./validate.js";

const COMPANIONS = {
  declare: "",
  receive: "params expect notBeforeMs notify reply",
  never: "params",
  finishes: "",
};

/** Refuses steps for clients that could not run, or could not fail. */
export function validateClientSteps(steps: ClientCheckStep[], at: YamlPath, yaml: YamlFile): void {
  const scope = new CaptureScope(yaml);
  for (const [index, step] of steps.entries()) {
    const path = [...at, index];
    const refuse = (member: string, message: string) => yaml.errorAt([...path, member], message);
    const kind = readKind(step, COMPANIONS, path, yaml);
    if (kind === "declare" && index > 0) throw refuse(kind, "Only the first step can `declare`.");
    if (step.notBeforeMs && !steps.slice(0, index).some(({ receive }) => receive)) {
      throw refuse("notBeforeMs", "`notBeforeMs` needs a `receive` step before it.");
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
