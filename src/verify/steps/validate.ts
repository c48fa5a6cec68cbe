import { validateHeaderName, validateHeaderValue } from "node:http";
import type { JsonValue } from "../../base/json.js";
import { MAX_WAIT_MS, type ServerCheckStep } from "../file/format.js";
import type { YamlFile, YamlPath } from "../file/yaml.js";
import { CaptureScope } from "./scope.js";

/** Refuses steps that could not run, or could not fail, before anything is sent. */

const OF_SENDING = "as params meta without headers";
const OF_LOOKING = "given expect notified notNotified withinMs";
const OF_ANSWERS = `${OF_LOOKING} until atMost everyMs answer asked notAsked`;

const COMPANIONS = {
  declare: "as capabilities",
  send: `keepOpen ${OF_SENDING} ${OF_ANSWERS}`,
  call: `arguments keepOpen ${OF_SENDING} ${OF_ANSWERS}`,
  notify: "as",
  listen: OF_SENDING,
  on: `${OF_LOOKING} unanswered`,
  cancel: "",
  waitMs: "",
  ifPossible: "steps transports last",
};

const VALUES = [
  "declare",
  "capabilities",
  "params",
  "arguments",
  "meta",
  "notify",
  "answer",
] as const;
/** In the order in which they are matched, since one may use what another has captured. */
const PATTERNS = [
  "notAsked",
  "until",
  "given",
  "expect",
  "notified",
  "notNotified",
  "asked",
] as const;
const ASSERTIONS = [
  "expect",
  "notified",
  "notNotified",
  "asked",
  "notAsked",
  "unanswered",
] as const;

export interface PlacedStep {
  step: ServerCheckStep;
  path: YamlPath;
}

interface StepsContext {
  yaml: YamlFile;
  /** Whether the steps run over HTTP alone. */
  isHttpOnly: boolean;
  /** The roles under `callers`. */
  callers: string[];
  /** What runs before each case. */
  setup: PlacedStep[];
}

export function asserts(step: ServerCheckStep): boolean {
  return ASSERTIONS.some((member) => step[member]);
}

export function placeSteps(steps: ServerCheckStep[], at: YamlPath): PlacedStep[] {
  return steps.map((step, index) => ({ step, path: [...at, index] }));
}

export function validateSteps(steps: ServerCheckStep[], at: YamlPath, context: StepsContext): void {
  const { yaml } = context;
  const scope = new CaptureScope(yaml);
  const open = new Map<string, ServerCheckStep>();
  for (const placed of [...context.setup, ...placeSteps(steps, at)]) {
    const { step, path } = placed;
    if (readKind(step, COMPANIONS, path, yaml) === "ifPossible") {
      const isHttpOnly = context.isHttpOnly || step.transports?.join() === "http";
      validateSteps(step.steps ?? [], [...path, "steps"], { ...context, isHttpOnly });
      continue;
    }
    validateRequest(placed, context);
    validateTimes(placed, yaml);
    followStreams(placed, open, yaml);
    if ("waitMs" in step) scope.readNumber(step.waitMs as JsonValue, [...path, "waitMs"]);
    for (const member of VALUES) scope.readValue(step[member], [...path, member]);
    for (const member of PATTERNS) scope.readPattern(step[member], [...path, member]);
    if (step.keepOpen) scope.add(step.keepOpen);
  }
  const own = steps.filter(({ ifPossible }) => !ifPossible);
  if ((own.length > 0 || steps.length === 0) && !own.some(asserts)) {
    throw yaml.errorAt(at, `These steps could not fail. Add one of ${ASSERTIONS.join(", ")}.`);
  }
}

function validateRequest({ step, path }: PlacedStep, context: StepsContext): void {
  const { yaml, callers, isHttpOnly } = context;
  const ofCall = ["name", "arguments"].find((member) => step.params?.[member] !== undefined);
  if (step.call && ofCall) {
    throw yaml.errorAt(
      [...path, "params", ofCall],
      "Give a tool's name in `call`, and its arguments in `arguments`.",
    );
  }
  if (step.as !== undefined && !callers.includes(step.as)) {
    throw yaml.errorAt([...path, "as"], `\`callers\` has no \`${step.as}\`.`);
  }
  if (usesHttp(step) && !isHttpOnly) {
    throw yaml.errorAt(path, "A step with headers or a status needs `transports: [http]`.");
  }
  for (const [name, value] of Object.entries(step.headers ?? {})) {
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value ?? "");
    } catch {
      throw yaml.errorAt([...path, "headers", name], "This is not a valid HTTP header.");
    }
  }
}

function validateTimes({ step, path }: PlacedStep, yaml: YamlFile): void {
  const { until, atMost, everyMs, waitMs, withinMs, on, notified, notNotified } = step;
  if (!until && (atMost ?? everyMs) !== undefined) {
    throw yaml.errorAt(path, "`atMost` and `everyMs` go with `until`.");
  }
  if (withinMs && !(on ?? notified ?? notNotified)) {
    throw yaml.errorAt(
      [...path, "withinMs"],
      "`withinMs` goes with `on`, `notified` or `notNotified`.",
    );
  }
  if (typeof waitMs === "number" && (waitMs < 0 || waitMs > MAX_WAIT_MS)) {
    throw yaml.errorAt([...path, "waitMs"], `\`waitMs\` takes 0 to ${MAX_WAIT_MS}.`);
  }
}

/** `open` has the step that opened each stream. */
function followStreams(
  { step, path }: PlacedStep,
  open: Map<string, ServerCheckStep>,
  yaml: YamlFile,
): void {
  const refuse = (member: string, message: string) => yaml.errorAt([...path, member], message);
  const opened = step.listen ?? step.keepOpen;
  if (opened !== undefined) {
    if (open.has(opened)) throw yaml.errorAt(path, `The stream \`${opened}\` is open already.`);
    const early = OF_ANSWERS.split(" ").find((member) => member in step);
    if (early) {
      throw refuse(
        early,
        `\`${early}\` does not go with \`keepOpen\`. Use a later step, \`on: ${opened}\`.`,
      );
    }
    open.set(opened, step);
  }
  const used = step.on ?? step.cancel;
  if (used === undefined) return;
  const opener = open.get(used);
  if (!opener)
    throw yaml.errorAt(path, `No stream \`${used}\` is open. Use \`listen\` or \`keepOpen\`.`);
  if (step.cancel) {
    open.delete(used);
    return;
  }
  if (!asserts(step) && !step.given) throw refuse("on", "This step looks for nothing.");
  const [ofAnswer, rival] = ["unanswered", "given", "expect"].filter((member) => member in step);
  if (ofAnswer && opener.listen) {
    throw refuse(
      ofAnswer,
      `\`${ofAnswer}\` needs a request with \`keepOpen\`, as \`listen\` has no answer.`,
    );
  }
  if (step.unanswered && rival)
    throw refuse(rival, `\`${rival}\` does not go with \`unanswered\`.`);
}

/** `companions` has the members that say what a step does, each with those that may go with it. */
export function readKind<Kind extends string>(
  step: { expect?: object },
  companions: Record<Kind, string>,
  path: YamlPath,
  yaml: YamlFile,
): Kind {
  const refuse = (member: string, message: string) => yaml.errorAt([...path, member], message);
  const kinds = Object.keys(companions) as Kind[];
  const [kind, rival] = kinds.filter((each) => each in step);
  if (!kind || rival) throw yaml.errorAt(path, `A step has one of ${kinds.join(", ")}.`);
  const allowed = [kind, ...companions[kind].split(" ")];
  const stray = Object.keys(step).find((member) => !allowed.includes(member));
  if (stray) throw refuse(stray, `\`${stray}\` does not go with \`${kind}\`.`);
  if (step.expect && Object.keys(step.expect).length === 0) {
    throw refuse("expect", "An empty `expect` could not fail.");
  }
  return kind;
}

export function usesHttp({ headers, until, given, expect }: ServerCheckStep): boolean {
  const answers = [until, given, expect];
  return !!headers || answers.some((answer) => (answer?.status ?? answer?.headers) !== undefined);
}
