import { count } from "../../base/count.js";
import { InputError } from "../../base/errors.js";
import { isJsonObject, type JsonValue } from "../../base/json.js";
import type { ExtensionSchema } from "../../extension/schema.js";
import { Patterns } from "../../schema/pattern/patterns.js";
import { canonical, kindOf } from "../../schema/values.js";
import type { SchemaValues } from "../values.js";
import { memberOf } from "../wire/exchange.js";
import { describeOperator, describeValue } from "./describe.js";
import {
  isOperator,
  MissingValue,
  type Operator,
  referenceIn,
  resolveKey,
  resolveNumber,
  resolveValue,
  type Variables,
} from "./variables.js";

export interface MatchContext {
  variables: Variables;
  patterns: Patterns;
  /** What is wrong with a value as this definition of the schema. */
  problemAs(definition: string, value: JsonValue): string | undefined;
}

export function matchContextOf(
  { graph }: ExtensionSchema,
  values: SchemaValues,
  variables: Variables,
): MatchContext {
  return {
    variables,
    patterns: new Patterns(),
    problemAs(name, value) {
      const node = graph.definitions.get(name);
      if (node) return values.problemOf([node], value);
      throw new InputError(`A step has \`$valid: ${name}\`, which the schema does not define.`);
    },
  };
}

type MaybeValue = JsonValue | undefined;

/** The first way in which a value does not match, as a sentence without its full stop. */
export function findMismatch(
  pattern: JsonValue,
  value: MaybeValue,
  context: MatchContext,
  path: string[] = [],
): string | undefined {
  const subject = path.length > 0 ? `\`${path.join(".")}\`` : "the answer";
  const differs = (wanted: string) =>
    `${subject} is ${describeValue(value)}, but the check needs ${wanted}`;

  if (referenceIn(pattern) || memberOf(pattern, "$sum") || kindOf(pattern) === "string") {
    const wanted = resolveValue(pattern, context.variables);
    return isEqual(wanted, value) ? undefined : differs(describeValue(wanted));
  }
  if (Array.isArray(pattern)) {
    if (!Array.isArray(value) || value.length !== pattern.length) {
      return differs(`a list of ${pattern.length}`);
    }
    return firstOf(pattern.entries(), ([index, item]) =>
      findMismatch(item, value[index], context, [...path, String(index)]),
    );
  }
  if (!isJsonObject(pattern))
    return pattern === value ? undefined : differs(describeValue(pattern));

  const keys = Object.keys(pattern);
  const needsObject = keys.length === 0 || !keys.every(isOperator);
  // What must be absent from an object is absent if the object is.
  if (needsObject && !isJsonObject(value) && !(value === undefined && demandsAbsence(pattern))) {
    return differs("an object");
  }
  return firstOf(Object.entries(pattern), ([key, operand]) => {
    if (!isOperator(key)) {
      const name = resolveKey(key, context.variables);
      return findMismatch(operand, memberOf(value, name), context, [...path, name]);
    }
    if (key === "$every") {
      if (typeof value !== "object" || value === null) return differs("a list or an object");
      return firstOf(Object.entries(value), ([name, item]) =>
        findMismatch(operand, item, context, [...path, name]),
      );
    }
    const wanted = unmet(key, operand, value, context);
    return wanted && differs(wanted);
  });
}

/** What the value should have been, if the operator does not hold. */
function unmet(
  operator: Exclude<Operator, "$every">,
  operand: JsonValue,
  value: MaybeValue,
  context: MatchContext,
): string | undefined {
  const { variables } = context;
  const unless = (holds: boolean, wanted?: string) =>
    holds ? undefined : (wanted ?? describeOperator(operator, operand, variables));
  const matches = (pattern: JsonValue, own: MaybeValue) => !findMismatch(pattern, own, context);
  if (operator === "$absent") return unless(value === undefined, "it to be missing");
  if (operator === "$not") return unless(!matches(operand, value));
  if (operator === "$anyOf") {
    const holds = [operand].flat().some((pattern) => matches(pattern, value));
    return unless(holds);
  }
  if (value === undefined) return "a value";
  switch (operator) {
    case "$capture":
      variables.set(String(operand), value);
      return undefined;
    case "$type": {
      const holds = operand === "integer" ? Number.isInteger(value) : operand === kindOf(value);
      return unless(holds, `the type ${operand}`);
    }
    case "$atLeast": {
      const bound = resolveNumber(operand, variables);
      return unless(typeof value === "number" && value >= bound);
    }
    case "$atMost": {
      const bound = resolveNumber(operand, variables);
      return unless(typeof value === "number" && value <= bound);
    }
    case "$equals": {
      const wanted = resolveValue(operand, variables);
      return unless(isEqual(wanted, value));
    }
    case "$contains": {
      const holds =
        typeof value === "string" && typeof operand === "string"
          ? value.includes(String(resolveValue(operand, variables)))
          : Array.isArray(value) && value.some((item) => matches(operand, item));
      return unless(holds);
    }
    case "$valid": {
      const problem = context.problemAs(String(operand), value);
      return problem && `a valid \`${operand}\`: ${problem}`;
    }
    case "$matches": {
      const holds = typeof value === "string" && context.patterns.matches(String(operand), value);
      if (holds !== undefined) return unless(holds);
      throw new MissingValue(`The regular expression \`${operand}\` takes too long to match.`);
    }
    case "$length": {
      const length = lengthOf(value);
      return unless(length !== undefined && matches(operand, length));
    }
    case "$keys":
      if (!isJsonObject(value)) return "an object";
      if (Array.isArray(operand) && operand.length !== lengthOf(value)) {
        return `an object with ${count(operand.length, "member")}`;
      }
      return unless(matches(operand, Object.keys(value)));
  }
}

/** A text's length is in code points, as in JSON Schema. */
function lengthOf(value: JsonValue): number | undefined {
  if (typeof value === "string") return [...value].length;
  return typeof value === "object" && value !== null ? Object.keys(value).length : undefined;
}

function demandsAbsence(pattern: JsonValue): boolean {
  const members = isJsonObject(pattern) ? Object.entries(pattern) : [];
  return (
    members.length > 0 &&
    members.every(([key, member]) => (isOperator(key) ? key === "$absent" : demandsAbsence(member)))
  );
}

function isEqual(wanted: JsonValue, value: MaybeValue): boolean {
  return value !== undefined && canonical(wanted) === canonical(value);
}

function firstOf<Item>(items: Iterable<Item>, find: (item: Item) => string | undefined) {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
}
