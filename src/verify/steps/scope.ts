import { isJsonObject, type JsonValue } from "../../base/json.js";
import { checkPattern } from "../../schema/pattern/syntax.js";
import { KINDS } from "../../schema/values.js";
import type { YamlFile, YamlPath } from "../file/yaml.js";
import { isOperator, type Operator, referenceIn } from "./variables.js";

/** Refuses wrong values and patterns, and follows what has been captured so far. */
export class CaptureScope {
  readonly #names = new Set(["server"]);

  constructor(private readonly yaml: YamlFile) {}

  add(name: string): void {
    this.#names.add(name);
  }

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
        for (const term of member) this.readNumber(term, at);
      } else if (isOperator(key)) {
        throw this.#error(at, `\`${key}\` cannot be used in a value. Write $$ for a dollar sign.`);
      } else {
        this.readValue(key, at);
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
        const at = [...path, key];
        if (isOperator(key)) this.#readOperator(key, operand, at);
        else this.#readMember(key, operand, at);
      }
    }
  }

  #readMember(key: string, pattern: JsonValue, path: YamlPath): void {
    const [name] = referenceIn(key) ?? [];
    if (name !== undefined && !this.#names.has(name)) {
      throw this.#error(
        path,
        `\`${key}\` is not an operator, nor a captured key. Write $$ for a dollar sign.`,
      );
    }
    this.readPattern(pattern, path);
  }

  #readOperator(operator: Operator, operand: JsonValue, path: YamlPath): void {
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
        this.readNumber(operand, path);
        break;
      case "$equals":
        this.readValue(operand, path);
        break;
      case "$matches": {
        demand(text !== "", "a regular expression");
        if (checkPattern(text))
          throw this.#error(path, "This is no regular expression of JavaScript.");
        break;
      }
      case "$length":
        demand(isJsonObject(operand) || mayBeNumber(operand), "a number, or a pattern for one");
        this.readPattern(operand, path);
        break;
      case "$anyOf":
      case "$not":
      case "$contains":
      case "$every":
      case "$keys":
        demand(operator !== "$anyOf" || Array.isArray(operand), "a list");
        this.readPattern(operand, path);
        break;
    }
  }

  readNumber(value: JsonValue, path: YamlPath): void {
    if (!mayBeNumber(value)) throw this.#error(path, "Expected a number.");
    this.readValue(value, path);
  }

  #error(path: YamlPath, message: string) {
    return this.yaml.errorAt(path, message);
  }
}

function mayBeNumber(value: JsonValue): boolean {
  const isSum = isJsonObject(value) && "$sum" in value;
  return typeof value === "number" || isSum || referenceIn(value) !== undefined;
}
