import { isJsonObject, type JsonObject } from "../../base/json.js";
import {
  emptyShape,
  extend,
  fingerprint,
  intersection,
  isNever,
  literal,
  literalsOf,
  OPAQUE,
  opaque,
  ownShapeOf,
  partsOf,
  schemaOfShape,
  type TypeShape,
  union,
} from "./build.js";
import type { Origins } from "./origins.js";
import { type Literal, MAX_DEPTH, refuse, type Token } from "./syntax.js";

const MAX_TEMPLATE_VALUES = 1000;
const HOLE_PATTERNS: Record<string, string> = {
  string: "[\\s\\S]*",
  number: "-?\\d+(?:\\.\\d+)?(?:[eE][+-]?\\d+)?",
  boolean: "(?:true|false)",
};

/** TypeScript's operations on types, done on their schemas. Undefined means "cannot be known". */
export class Operators {
  private depth = 0;

  constructor(
    /** The definition that a `$ref` names, unless that is still being made. */
    private readonly follow: (reference: string) => JsonObject | undefined,
    private readonly origins: Origins,
    private readonly here: () => Token,
  ) {}

  /** Runs a step that may recur, within the limits. */
  nested<Result>(step: () => Result): Result {
    this.origins.spend(1, this.here());
    if (++this.depth > 2 * MAX_DEPTH) {
      refuse(this.here(), `The types build on each other past the limit of ${MAX_DEPTH} levels.`);
    }
    const result = step();
    this.depth--;
    return result;
  }

  /** The members of a union, with references followed. Any other schema is its only member. */
  variantsOf(schema: JsonObject, seen = new Set<JsonObject>()): JsonObject[] {
    if (seen.has(schema)) return [];
    seen.add(schema);
    const target = typeof schema.$ref === "string" ? this.follow(schema.$ref) : undefined;
    const members = target ? [target] : partsOf(schema, "anyOf");
    if (members.length === 0) return [schema];
    return this.nested(() => members.flatMap((member) => this.variantsOf(member, seen)));
  }

  valuesOf(schema: JsonObject): Literal[] | undefined {
    const lists = this.variantsOf(schema).map(literalsOf);
    return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
  }

  shapeOf(schema: JsonObject, outer: JsonObject[] = []): TypeShape {
    const [only, ...more] = this.variantsOf(schema);
    if (!only || more.length > 0 || outer.includes(only))
      return { ...emptyShape(), bases: [schema] };
    this.origins.spend(Object.keys(only.properties ?? {}).length, this.here());
    if (only.type === "object" && !only.propertyNames) return ownShapeOf(only);
    if (!only.allOf) return { ...emptyShape(), bases: [only] };
    const shape = emptyShape();
    for (const part of partsOf(only, "allOf")) {
      const added = this.nested(() => this.shapeOf(part, [...outer, only]));
      extend(shape, added, (first, second) => ({
        schema: this.origins.inherit(intersection([first.schema, second.schema]), second.schema),
        isRequired: first.isRequired || second.isRequired,
      }));
    }
    return shape;
  }

  /** What two declarations of one name make: objects merge, and anything else may be either. */
  merge(first: JsonObject, second: JsonObject): JsonObject {
    this.origins.spend(this.origins.sizeOf(first) + this.origins.sizeOf(second), this.here());
    if (fingerprint(first) === fingerprint(second)) return first;
    if (first.type !== "object" || second.type !== "object") {
      return this.origins.inherit(union([first, second]), first);
    }
    const shape = extend(ownShapeOf(first), ownShapeOf(second), (a, b) => ({
      schema: this.merge(a.schema, b.schema),
      isRequired: a.isRequired && b.isRequired,
    }));
    shape.bases = [...new Map(shape.bases.map((base) => [fingerprint(base), base])).values()];
    const { required: _required, ...rest } = { ...second, ...first };
    return this.origins.inherit({ ...rest, ...schemaOfShape(shape) }, first);
  }

  /** One of TypeScript's own generic types. */
  apply(name: string, [subject, other]: JsonObject[]): JsonObject | undefined {
    if (!subject) return undefined;
    if (name === "Array" || name === "ReadonlyArray") return { type: "array", items: subject };
    if (name === "Readonly") return subject;
    if (name === "NonNullable") {
      const variants = this.variantsOf(subject);
      const kept = variants.filter(({ type }) => type !== "null");
      return kept.length < variants.length ? union(kept) : { ...subject };
    }
    if (name === "Partial" || name === "Required") {
      const isRequired = name === "Required";
      return this.reshape(subject, `${name}<%>`, (field) => ({ ...field, isRequired }));
    }
    if (!other) return undefined;
    if (name === "Exclude" || name === "Extract") return this.filter(subject, other, name);
    const keys = name === "Pick" || name === "Omit" ? this.valuesOf(other) : undefined;
    if (!keys) return undefined;
    const listed = new Set(keys.map(String));
    const quoted = [...listed].sort().map((key) => JSON.stringify(key));
    return this.reshape(subject, `${name}<%, ${quoted.join(" | ")}>`, (field, key) =>
      listed.has(key) === (name === "Pick") ? field : undefined,
    );
  }

  /** Changes each field. A base whose fields are not known takes the place of `%` in `spelling`. */
  private reshape(
    subject: JsonObject,
    spelling: string,
    change: (
      field: { schema: JsonObject; isRequired: boolean },
      key: string,
    ) => typeof field | undefined,
  ): JsonObject {
    const variants = this.variantsOf(subject).map((variant) => {
      if (variant.type !== undefined && variant.type !== "object") return variant;
      const { fields, indexes, bases } = this.shapeOf(variant);
      const shape = { ...emptyShape(), indexes };
      for (const [key, field] of fields) {
        const changed = change(field, key);
        if (changed) shape.fields.set(key, changed);
      }
      shape.bases = bases.map((base) =>
        this.variantsOf(base).length > 1
          ? this.nested(() => this.reshape(base, spelling, change))
          : opaque(spelling.replace("%", () => this.spell(base))),
      );
      return schemaOfShape(shape);
    });
    return this.union(variants);
  }

  private filter(subject: JsonObject, test: JsonObject, name: string): JsonObject | undefined {
    const wanted = this.valuesOf(test);
    const values = this.valuesOf(subject);
    if (!wanted || !values) return undefined;
    const listed = new Set(wanted);
    return union(values.filter((value) => listed.has(value) === (name === "Extract")).map(literal));
  }

  /** In `string & {}` and `string & { brand: "id" }`, the object is there for the compiler alone. */
  intersection(members: JsonObject[]): JsonObject {
    const isBranded = members.some(({ type }) => type === "string" || type === "number");
    return intersection(isBranded ? members.filter(({ type }) => type !== "object") : members);
  }

  union(members: JsonObject[]): JsonObject {
    for (const member of members) this.origins.spend(this.origins.sizeOf(member), this.here());
    return union(members);
  }

  /** A schema as a part of an opaque text. */
  spell(schema: JsonObject): string {
    const { [OPAQUE]: text, $ref } = schema;
    const spelled =
      text ?? (typeof $ref === "string" ? $ref.split("/").at(-1) : fingerprint(schema));
    this.origins.spend(String(spelled).length, this.here());
    return String(spelled);
  }

  keysOf(subject: JsonObject): JsonObject | undefined {
    const { fields, indexes, bases } = this.shapeOf(subject);
    if (indexes.has("")) return { type: "string" };
    return bases.length + indexes.size > 0 ? undefined : union([...fields.keys()].map(literal));
  }

  index(subject: JsonObject, key: JsonObject): JsonObject | undefined {
    const keys = this.valuesOf(key);
    const found = this.variantsOf(subject).flatMap((variant) => {
      if (variant.type === "array") {
        const items = partsOf(variant, "prefixItems");
        const rest = isJsonObject(variant.items) ? [variant.items] : [];
        return keys?.map((at) => items[Number(at)] ?? rest[0]) ?? [...items, ...rest];
      }
      const { fields, indexes, bases } = this.shapeOf(variant);
      const others = bases.length > 0 ? undefined : indexes.get("");
      return keys?.map((name) => fields.get(String(name))?.schema ?? others) ?? [others];
    });
    return found.every((schema) => schema !== undefined) ? this.union(found) : undefined;
  }

  /** The members that `[key in K]` stands for. */
  record(
    keys: JsonObject,
    fieldFor: (key: JsonObject) => { schema: JsonObject; isRequired: boolean },
  ): TypeShape {
    const shape = emptyShape();
    for (const variant of this.variantsOf(keys)) {
      const names = literalsOf(variant);
      for (const name of names ?? []) shape.fields.set(String(name), fieldFor(literal(name)));
      if (names) continue;
      const pattern = variant.type === "number" ? `^${HOLE_PATTERNS.number}$` : variant.pattern;
      shape.indexes.set(typeof pattern === "string" ? pattern : "", fieldFor(variant).schema);
      if (variant[OPAQUE]) shape.bases.push(opaque(`Record<${this.spell(variant)}, unknown>`));
    }
    return shape;
  }

  template(texts: string[], holes: JsonObject[]): JsonObject | undefined {
    const choices = holes.map((hole) => this.valuesOf(hole));
    const count = choices.reduce((product, values) => product * (values?.length ?? Number.NaN), 1);
    if (count <= MAX_TEMPLATE_VALUES) {
      this.origins.spend((count * [texts, choices].flat(2).join("").length) / 100, this.here());
      const values = choices.reduce<string[]>(
        (heads, tails = [], at) =>
          heads.flatMap((head) => tails.map((tail) => `${head}${tail}${texts[at + 1]}`)),
        [texts[0] ?? ""],
      );
      return union(values.map(literal));
    }
    const patterns = holes.map((hole) => this.variantsOf(hole).map(patternOf));
    if (patterns.flat().includes(undefined)) return undefined;
    const parts = texts.map((text, at) => {
      const options = patterns[at] ?? [];
      return (
        escapePattern(text) + (options.length > 1 ? `(?:${options.join("|")})` : options.join())
      );
    });
    const pattern = `^${parts.join("")}$`;
    this.origins.spend(pattern.length, this.here());
    return { type: "string", pattern };
  }
}

function patternOf(schema: JsonObject): string | undefined {
  const values = isNever(schema) ? undefined : literalsOf(schema);
  if (values) return `(?:${values.map((value) => escapePattern(String(value))).join("|")})`;
  if (typeof schema.pattern !== "string") return HOLE_PATTERNS[String(schema.type)];
  const inner = /^\^(.*)\$$/.exec(schema.pattern)?.[1];
  return inner && `(?:${inner})`;
}

function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
