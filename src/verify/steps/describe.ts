import { isJsonObject, type JsonValue } from "../../base/json.js";
import {
  isOperator,
  MissingValue,
  type Operator,
  resolveValue,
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
    .map(([key, member]) => `whose ${describeKey(key, variables)} is ${describe(member)}`);
  const operators = entries.flatMap(([key, operand]) =>
    isOperator(key) ? describeOperator(key, operand, variables) : [],
  );
  const object = members.length > 0 ? [`an object ${members.join(" and ")}`] : [];
  return [...object, ...operators].join(" and ");
}

export function describeOperator(
  operator: Operator,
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
    case "$matches":
      return `text that matches the regular expression \`${operand}\``;
    case "$length":
      return `something whose length is ${describe(operand)}`;
    case "$every":
      return `something in which every item is ${describe(operand)}`;
    case "$keys":
      return `an object whose keys are ${describe(operand)}`;
  }
}

function describeKey(key: string, variables: Variables): string {
  return describeResolved(key, variables).replace(/^`"(.*)"`$/, "`$1`");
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
