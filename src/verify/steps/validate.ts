import { validateHeaderName, validateHeaderValue } from "node:http";
import { isJsonObject, type JsonValue } from "../../base/json.js";
import { KINDS } from "../../schema/values.js";
import type { ServerCheckStep } from "../file/format.js";
import type { YamlFile, YamlPath } from "../file/yaml.js";
import { isOperator, referenceIn } from "./variables.js";

/** Refuses steps that could not run, or could not fail, before anything is sent. */

const OF_REQUESTS =
  "params meta without headers until atMost everyMs given expect notified notNotified";

const COMPANIONS = {
  declare: "capabilities",
  send: OF_REQUESTS,
  call: `arguments ${OF_REQUESTS}`,
  notify: "",
  ifPossible: "steps transports last",
};

const VALUES = ["declare", "capabilities", "params", "arguments", "meta", "notify"] as const;
const PATTERNS = ["until", "given", "expect", "notified", "notNotified"] as const;

export interface StepsContext {
  yaml: YamlFile;
  /** Whether the steps run over HTTP alone. */
  isHttpOnly: boolean;
}

export function asserts({ expect, notified, notNotified }: ServerCheckStep): boolean {
  return Boolean(expect ?? notified ?? notNotified);
}

export function validateSteps(steps: ServerCheckStep[], at: YamlPath, context: StepsContext): void {
  const { yaml } = context;
  const scope = new CaptureScope(context);
  for (const [index, step] of steps.entries()) {
    const path = [...at, index];
    const kind = readKind(step, COMPANIONS, path, yaml);
    if (kind === "ifPossible") {
      const isHttpOnly = context.isHttpOnly || step.transports?.join() === "http";
      validateSteps(step.steps ?? [], [...path, "steps"], { ...context, isHttpOnly });
      continue;
    }
    const ofCall = ["name", "arguments"].find((member) => step.params?.[member] !== undefined);
    if (step.call && ofCall) {
      throw yaml.errorAt(
        [...path, "params", ofCall],
        "Give a tool's name in `call`, and its arguments in `arguments`.",
      );
    }
    if (!step.until && (step.atMost ?? step.everyMs) !== undefined) {
      throw yaml.errorAt(path, "`atMost` and `everyMs` go with `until`.");
    }
    if (usesHttp(step) && !context.isHttpOnly) {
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
    for (const member of VALUES) scope.readValue(step[member], [...path, member]);
    for (const member of PATTERNS) scope.readPattern(step[member], [...path, member]);
  }
  const own = steps.filter(({ ifPossible }) => !ifPossible);
  if ((own.length > 0 || steps.length === 0) && !own.some(asserts)) {
    throw yaml.errorAt(
      at,
      "These steps could not fail. Add `expect`, `notified` or `notNotified`.",
    );
  }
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

/** Follows what has been captured so far. */
export class CaptureScope {
  readonly #names = new Set(["server"]);

  constructor(private readonly context: StepsContext) {}

  readValue(value: unknown, path: YamlPath): void {
    const [name] = referenceIn(value as JsonValue) ?? [];
    if (name !== undefined && !this.#names.has(name)) {
      throw this.#error(path, `Nothing has captured \`${name}\`. Write $$ for a dollar sign.`);
    }
    if (typeof value !== "object" || value === null) return;
    for (const [key, member] of Object.entries(value)) {
      const at = [...path, Array.isArray(value) ? Number(key) : key];
      if (key === "$sum") {
        if (!Array.isArray(member) || Object.keys(value).length > 1) {
          throw this.#error(at, "`$sum` takes a list, and has no other member beside it.");
        }
        for (const term of member) this.#readNumber(term, at);
      } else if (isOperator(key)) {
        throw this.#error(at, `\`${key}\` cannot be used in a value. Write $$ for a dollar sign.`);
      } else {
        this.readValue(member, at);
      }
    }
  }

  readPattern(pattern: unknown, path: YamlPath): void {
    if (Array.isArray(pattern)) {
      for (const [index, item] of pattern.entries()) this.readPattern(item, [...path, index]);
    } else if (!isJsonObject(pattern) || "$sum" in pattern) {
      this.readValue(pattern, path);
    } else {
      for (const [key, operand] of Object.entries(pattern)) {
        if (isOperator(key)) this.#readOperator(key, operand, [...path, key]);
        else this.readPattern(operand, [...path, key]);
      }
    }
  }

  #readOperator(operator: string, operand: JsonValue, path: YamlPath): void {
    const demand = (holds: boolean, what: string) => {
      if (!holds) throw this.#error(path, `\`${operator}\` takes ${what}.`);
    };
    const text = typeof operand === "string" ? operand : "";
    switch (operator) {
      case "$capture":
        demand(/^\w+$/.test(text), "a name");
        this.#names.add(text);
        break;
      case "$absent":
        demand(operand === true, "true");
        break;
      case "$type":
        demand([...KINDS, "integer"].includes(text), `one of integer, ${KINDS.join(", ")}`);
        break;
      case "$valid":
        demand(text !== "", "a definition of the schema");
        break;
      case "$atLeast":
      case "$atMost":
        this.#readNumber(operand, path);
        break;
      case "$equals":
        this.readValue(operand, path);
        break;
      case "$anyOf":
      case "$not":
      case "$contains":
        demand(operator !== "$anyOf" || Array.isArray(operand), "a list");
        this.readPattern(operand, path);
        break;
      default:
        throw this.#error(path, `\`${operator}\` is not an operator. Write $$ for a dollar sign.`);
    }
  }

  #readNumber(value: JsonValue, path: YamlPath): void {
    const mayBeNumber = referenceIn(value) || (isJsonObject(value) && "$sum" in value);
    if (typeof value !== "number" && !mayBeNumber) throw this.#error(path, "Expected a number.");
    this.readValue(value, path);
  }

  #error(path: YamlPath, message: string) {
    return this.context.yaml.errorAt(path, message);
  }
}
