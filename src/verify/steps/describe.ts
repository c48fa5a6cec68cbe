import { isJsonObject, type JsonValue } from "../../base/json.js";
import {
  isOperator,
  MissingValue,
  resolveValue,
  unescapeDollar,
  type Variables,
} from "./variables.js";

export function describeValue(value: JsonValue | undefined): string {
  return value === undefined ? "missing" : `\`${JSON.stringify(value)}\``;
}

/** What a pattern matches, in words: an implementer does not know its operators. */
function describePattern(pattern: JsonValue, variables: Variables): string {
  const describe = (part: JsonValue) => describePattern(part, variables);
  if (isValue(pattern)) return describeResolved(pattern, variables);
  if (Array.isArray(pattern)) return `a list of ${pattern.map(describe).join(", then ")}`;
  const entries = Object.entries(isJsonObject(pattern) ? pattern : {});
  const members = entries
    .filter(([key]) => !isOperator(key))
    .map(([key, member]) => `whose \`${unescapeDollar(key)}\` is ${describe(member)}`);
  const operators = entries
    .filter(([key]) => isOperator(key))
    .map(([key, operand]) => describeOperator(key, operand, variables));
  const object = members.length > 0 ? [`an object ${members.join(" and ")}`] : [];
  return [...object, ...operators].join(" and ");
}

export function describeOperator(
  operator: string,
  operand: JsonValue,
  variables: Variables,
): string {
  const describe = (part: JsonValue) => describePattern(part, variables);
  switch (operator) {
    case "$absent":
      return "missing";
    case "$capture":
      return "a value";
    case "$not":
      return `anything but ${describe(operand)}`;
    case "$anyOf":
      return [operand].flat().map(describe).join(" or ");
    case "$type":
      return `of the type ${operand}`;
    case "$atLeast":
      return `at least ${describeResolved(operand, variables).replaceAll("`", "")}`;
    case "$atMost":
      return `at most ${describeResolved(operand, variables).replaceAll("`", "")}`;
    case "$equals":
      return describeResolved(operand, variables);
    case "$contains":
      return `something that contains ${describe(operand)}`;
    case "$valid":
      return `a valid \`${operand}\``;
    default:
      throw new Error(`The reader let the operator ${operator} through.`);
  }
}

/** A part that the match never reached may refer to a value that is not there. */
function describeResolved(value: JsonValue, variables: Variables): string {
  try {
    return describeValue(resolveValue(value, variables));
  } catch (error) {
    if (error instanceof MissingValue) return "an earlier value";
    throw error;
  }
}

/** Whether it has no operator but sums, and so reads best as JSON. */
function isValue(pattern: JsonValue): boolean {
  if (Array.isArray(pattern)) return pattern.every(isValue);
  if (!isJsonObject(pattern) || "$sum" in pattern) return true;
  return Object.entries(pattern).every(([key, member]) => !isOperator(key) && isValue(member));
}
