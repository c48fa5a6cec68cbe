import { isJsonObject, type JsonObject, type JsonValue } from "../base/json.js";
import { Evaluator, fails } from "./evaluate.js";
import { Solver } from "./inclusion/solver.js";
import { isRounded } from "./load/inexact.js";
import type { SchemaNode } from "./load/node.js";
import { Patterns } from "./pattern/patterns.js";
import { alternativesOf, fieldsOf, keywordsOf, requiredBy, withConjuncts } from "./structure.js";
import { Compiler } from "./terms/compiler.js";
import { findTwins } from "./terms/twins.js";

const BY_FORMAT = new Map([
  ["date-time", "2026-01-15T09:30:00Z"],
  ["date", "2026-01-15"],
  ["time", "09:30:00Z"],
  ["duration", "PT5M"],
  ["email", "user@example.com"],
  ["hostname", "example.com"],
  ["ipv4", "192.0.2.1"],
  ["ipv6", "2001:db8::1"],
  ["uri", "https://example.com/"],
  ["uri-reference", "https://example.com/"],
  ["uuid", "3f2b8c1e-7a4d-4e9b-9c55-1d2e3f4a5b6c"],
]);

/** Optional fields are shown this deep. Below, and in a recursion, only required ones are. */
const OPTIONAL_DEPTH = 3;
/** Shared definitions can multiply. Past this many values, the engine's smallest one is taken. */
const MAX_VALUES = 2000;

/** Makes values for examples and tests. Each is checked against its schemas before it is given. */
export class Examples {
  readonly #patterns = new Patterns();
  readonly #evaluator = new Evaluator(this.#patterns, "first");
  #solver: Solver | undefined;
  #valuesLeft = 0;

  /** A readable value that fits all of `nodes`. Undefined if there is none, or none was found. */
  full(nodes: readonly SchemaNode[]): JsonValue | undefined {
    this.#valuesLeft = MAX_VALUES;
    return this.#make(nodes, OPTIONAL_DEPTH, []);
  }

  /** Like `full`, without optional fields. */
  minimal(nodes: readonly SchemaNode[]): JsonValue | undefined {
    this.#valuesLeft = MAX_VALUES;
    return this.#make(nodes, 0, []);
  }

  /** A value of the wrong type. Undefined if the schemas take every type. */
  invalid(nodes: readonly SchemaNode[]): JsonValue | undefined {
    return ["wrong", [], 0.5, true].find((value) => !this.fits(nodes, value));
  }

  fits(nodes: readonly SchemaNode[], value: JsonValue): boolean {
    return !nodes.some((node) => fails(this.#evaluator.evaluate(node, value)));
  }

  #make(nodes: readonly SchemaNode[], depth: number, outer: SchemaNode[]): JsonValue | undefined {
    if (this.#valuesLeft-- > 0 && !nodes.some((node) => outer.includes(node))) {
      for (const value of this.#candidates(nodes, depth, [...outer, ...nodes])) {
        if (value !== undefined && this.fits(nodes, value)) return value;
      }
    }
    this.#solver ??= new Solver(new Compiler(findTwins([])), this.#patterns, 0);
    const { compiler, terms } = this.#solver;
    const result = this.#solver.ask(terms.and(nodes.map((node) => compiler.termOf(node))));
    return result.is === "found" && this.fits(nodes, result.value) ? result.value : undefined;
  }

  /** The best first. `chosen` has the unions of which an alternative is among the nodes already. */
  *#candidates(
    nodes: readonly SchemaNode[],
    depth: number,
    outer: SchemaNode[],
    chosen: SchemaNode[] = [],
  ): Generator<JsonValue | undefined> {
    const parts = withConjuncts(nodes);
    // A rounded number is not the author's, and may lie outside the bounds.
    for (const part of parts) {
      const { examples } = keywordsOf(part);
      if (Array.isArray(examples) && !isRounded(part, "examples")) yield* examples;
    }
    // The handlers enforce these formats, and a default such as "" need not have its own.
    const isFormatted = parts.some(({ own }) => BY_FORMAT.has(own.format ?? ""));
    for (const part of parts) {
      const { own } = part;
      if (!isFormatted && !isRounded(part, "default")) yield own.default ?? undefined;
      yield* [own.const, ...(own.enum ?? [])];
    }

    const union = parts.find((part) => alternativesOf(part).length > 0 && !chosen.includes(part));
    if (union) {
      const isNull = ({ own }: SchemaNode) => Number(own.type?.join() === "null");
      for (const form of alternativesOf(union).toSorted((a, b) => isNull(a) - isNull(b))) {
        if (this.#valuesLeft-- <= 0) return;
        yield* this.#candidates([...nodes, form], depth, outer, [...chosen, union]);
      }
      return;
    }

    const types = parts.find(({ own }) => own.type)?.own.type ?? [impliedType(parts)];
    for (const type of types) {
      if (type === "object") yield* this.#objects(parts, depth, outer);
      else if (type === "array") yield* this.#arrays(parts, depth, outer);
      else if (type === "string") yield* strings(parts);
      else if (type === "boolean") yield true;
      else if (type !== "null") yield* numbers(parts, type);
    }
  }

  *#objects(parts: SchemaNode[], depth: number, outer: SchemaNode[]): Generator<JsonObject> {
    const conditional = parts.flatMap(({ sub }) => [
      ...[sub.then, sub.else].filter((branch) => branch !== undefined),
      ...(sub.dependentSchemas?.values() ?? []),
    ]);
    // A condition that the plain object meets asks for the fields of its branch too.
    for (const branches of [[], ...conditional.map((branch) => withConjuncts([branch]))]) {
      const all = [...parts, ...branches];
      const fields = fieldsOf(all);
      const required = requiredBy(all);
      const optional = [...fields].filter(
        ([name, nodes]) => name !== "_meta" && !isRecursive(nodes, outer),
      );
      const shown = depth > 0 ? [[...optional.map(([name]) => name), ...required]] : [];
      for (const names of [...shown, required]) {
        const members = [...new Set(names)].map((name) => [
          name,
          this.#make(fields.get(name) ?? [], depth - 1, outer),
        ]);
        yield Object.fromEntries(members.filter(([, value]) => value !== undefined));
      }
    }
  }

  *#arrays(parts: SchemaNode[], depth: number, outer: SchemaNode[]): Generator<JsonValue[]> {
    const prefix = parts.find(({ sub }) => sub.prefixItems)?.sub.prefixItems ?? [];
    const rest = parts.flatMap(({ sub }) => sub.items ?? []);
    const least = Math.max(...parts.map(({ own }) => own.minItems ?? 0));
    const length = Math.max(least, prefix.length, isRecursive(rest, outer) ? 0 : 1);
    if (length > MAX_VALUES) return;
    const items = Array.from({ length }, (_, index) =>
      this.#make(prefix[index] ? [prefix[index]] : rest, depth, outer),
    );
    yield items.filter((item) => item !== undefined);
  }
}

export function asObject(value: JsonValue | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}

function isRecursive(nodes: SchemaNode[], outer: SchemaNode[]): boolean {
  return withConjuncts(nodes).some((node) => outer.includes(node));
}

function impliedType(parts: SchemaNode[]): string {
  const isObject = (part: SchemaNode) => keywordsOf(part).properties ?? part.own.required;
  if (parts.some(isObject)) return "object";
  return parts.some(({ sub }) => sub.items ?? sub.prefixItems) ? "array" : "string";
}

function strings(parts: SchemaNode[]): string[] {
  const formatted = parts.flatMap(({ own }) => BY_FORMAT.get(own.format ?? "") ?? []);
  const least = Math.min(MAX_VALUES, Math.max(...parts.map(({ own }) => own.minLength ?? 0)));
  const most = Math.min(...parts.map(({ own }) => own.maxLength ?? Number.POSITIVE_INFINITY));
  return [...formatted, "example".padEnd(least, "-example").slice(0, most)];
}

function numbers(parts: SchemaNode[], type: string): number[] {
  const bounds = parts.flatMap((part) =>
    (["multipleOf", "minimum", "maximum"] as const).map((keyword) =>
      isRounded(part, keyword) ? undefined : part.own[keyword],
    ),
  );
  // Many a `number` is a count or a duration, where a fraction would look wrong.
  return [
    3,
    ...(type === "integer" ? [] : [0.5]),
    ...bounds.filter((bound) => bound !== undefined),
  ];
}
