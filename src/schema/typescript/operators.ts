import { groupBy } from "../../base/group-by.js";
import { isJsonObject, type JsonObject } from "../../base/json.js";
import {
  absent,
  emptyShape,
  extend,
  fingerprint,
  intersection,
  isAbsent,
  isNever,
  isPrimitive,
  isUnknown,
  literal,
  literalsOf,
  type ObjectField,
  OPAQUE,
  opaque,
  ownShapeOf,
  partsOf,
  schemaOfShape,
  type TypeShape,
  union,
} from "./build.js";
import { ownersOf } from "./enum-members.js";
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
  /** Whether any type so far includes `undefined`. */
  hasUndefined = false;
  hasEnums = false;
  private depth = 0;

  constructor(
    /** The definition that a `$ref` names, unless that is still being made. */
    private readonly follow: (reference: string) => JsonObject | undefined,
    /** Whether a `$ref` names an interface or an object type, which takes no work to tell. */
    private readonly namesObject: (reference: string) => boolean,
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
  variantsOf(schema: JsonObject, keepsObjects = false, seen = new Set<JsonObject>()): JsonObject[] {
    if (seen.has(schema)) return [];
    seen.add(schema);
    const { $ref } = schema;
    const isFollowed = typeof $ref === "string" && !(keepsObjects && this.namesObject($ref));
    const target = isFollowed ? this.follow($ref) : undefined;
    const members = target ? [target] : partsOf(schema, "anyOf");
    if (members.length === 0) return [schema];
    return this.nested(() => members.flatMap((one) => this.variantsOf(one, keepsObjects, seen)));
  }

  /** The same, but an object type stays a reference, so that it may be one that is being made. */
  membersOf(schema: JsonObject): JsonObject[] {
    return this.variantsOf(schema, true);
  }

  private isObject({ type, $ref }: JsonObject): boolean {
    return type === "object" || (typeof $ref === "string" && this.namesObject($ref));
  }

  /** Whether it is known to be an object or an array, and so no primitive. */
  isComposite(member: JsonObject): boolean {
    const isSo = (part: JsonObject) => this.membersOf(part).every((one) => this.isComposite(one));
    if (member.type === "array" || this.isObject(member)) return true;
    return this.nested(() => partsOf(member, "allOf").some(isSo));
  }

  undefined(): JsonObject {
    this.hasUndefined = true;
    return absent();
  }

  /** The type that reading the field gives. */
  read({ schema, isRequired }: ObjectField): JsonObject {
    return isRequired ? schema : this.union([schema, this.undefined()]);
  }

  /** `schema` without its members of these types. */
  without(schema: JsonObject, ...types: string[]): JsonObject {
    const members = this.membersOf(schema);
    const kept = members.filter(({ type }) => !types.includes(type as string));
    if (kept.length === members.length) return schema;
    const { anyOf: _anyOf, $ref: _ref, ...tags } = schema;
    const rest = { ...this.union(kept), ...(members[0] !== schema && tags) };
    return this.origins.inherit(rest, schema);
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
    let isKnown = true;
    for (const part of partsOf(only, "allOf")) {
      const added = this.nested(() => this.shapeOf(part, [...outer, only]));
      extend(shape, added, (first, second) => {
        const isRequired = first.isRequired || second.isRequired;
        const types = [first, second].map((field) =>
          isRequired ? this.read(field) : field.schema,
        );
        const schema = this.intersection(types);
        // Tags that exclude each other make the whole intersection `never`.
        if (!schema || this.mayConflict(first.schema, second.schema)) isKnown = false;
        return { schema: this.origins.inherit(schema ?? {}, second.schema), isRequired };
      });
    }
    return isKnown ? shape : { ...emptyShape(), bases: [only] };
  }

  private mayConflict(first: JsonObject, second: JsonObject): boolean {
    const [ours = [], theirs = []] = [first, second].map((one) => this.membersOf(one));
    if ([ours, theirs].some((members) => members.every(isUnknown))) return false;
    if ([...ours, ...theirs].every((one) => this.isComposite(one) || one[OPAQUE])) return false;
    const typesOf = (members: JsonObject[]) =>
      new Set(members.flatMap((one) => (literalsOf(one) ? [] : (one.type ?? []))));
    const overlaps = (some: JsonObject[], others: JsonObject[]) => {
      const [types, values] = [typesOf(others), new Set(others.flatMap(literalsOf))];
      return some.some(
        (one) =>
          literalsOf(one)?.some((value) => values.has(value) || types.has(typeof value)) ??
          types.has(one.type ?? ""),
      );
    };
    return !overlaps(ours, theirs) && !overlaps(theirs, ours);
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

  /** What the members of a union have in common, which is all that `keyof`, `Pick` and `Omit` see. */
  commonShapeOf(subject: JsonObject): TypeShape | undefined {
    const variants = this.variantsOf(subject).filter((variant) => !isNever(variant));
    const shapes = variants.map((variant) => this.shapeOf(variant));
    const [first, ...others] = shapes;
    if (others.length === 0) return first?.bases.every((base) => base[OPAQUE]) ? first : undefined;
    if (shapes.some(({ bases, indexes }) => bases.length + indexes.size > 0)) return undefined;
    const common = emptyShape();
    for (const key of first?.fields.keys() ?? []) {
      const fields = shapes.flatMap((shape) => shape.fields.get(key) ?? []);
      if (fields.length < shapes.length) continue;
      const schema = this.union(fields.map((field) => field.schema));
      common.fields.set(key, { schema, isRequired: fields.every((field) => field.isRequired) });
    }
    return common;
  }

  /** The compiler reads `"a" | string` as `string`, but not `"a" | (string & {})`. Both have one schema. */
  absorbs(schema: JsonObject): boolean {
    const members = this.membersOf(schema);
    const types = new Set(members.map((one) => (literalsOf(one) ? undefined : one.type)));
    const values = members.flatMap((one) => literalsOf(one) ?? []);
    return values.some((value) => typeof value !== "boolean" && types.has(typeof value));
  }

  /** Whether the parts, or their fields of one name, share a value that is of an enum in only one. */
  mixesEnums(parts: JsonObject[], seen = new Set<string>()): boolean {
    if (!this.hasEnums || parts.length < 2) return false;
    if (seen.size === seen.add(parts.map(fingerprint).join()).size) return false;
    const members = parts.flatMap((part) => this.membersOf(part));
    const owners = new Map<Literal, string | undefined>();
    for (const member of members) {
      for (const value of literalsOf(member) ?? []) {
        const owner = ownersOf(member)?.get(value);
        if (owners.has(value) && owners.get(value) !== owner) return true;
        owners.set(value, owner);
      }
    }
    const fields = members.flatMap((one) =>
      this.isComposite(one) ? [...this.shapeOf(one).fields] : [],
    );
    return [...groupBy(fields, ([name]) => name).values()].some((group) => {
      const schemas = group.map(([, { schema }]) => schema);
      return this.nested(() => this.mixesEnums(schemas, seen));
    });
  }

  /** It is multiplied out only where `allOf` would mean something else. */
  intersection(parts: JsonObject[]): JsonObject | undefined {
    const lists = parts.map((part) => this.membersOf(part));
    const isMixed = lists.some(
      (list, at) =>
        list.some((one) => isPrimitive(one) || one.type === "array" || isUnknown(one)) &&
        lists.some((other, index) => index !== at && other.some((one) => this.isComposite(one))),
    );
    if (!isMixed && !lists.flat().some(isAbsent)) return intersection(parts);
    let products: Array<JsonObject | undefined> = [{}];
    for (const list of lists) {
      this.origins.spend(products.length * list.length, this.here());
      products = products.flatMap((first) =>
        list.flatMap<JsonObject | undefined>((second) => first && this.meet(first, second)),
      );
    }
    return products.every((one) => one !== undefined) ? this.union(products) : undefined;
  }

  /** What two types that are no unions have in common. */
  private meet(first: JsonObject, second: JsonObject): JsonObject | [] | undefined {
    const pair = [first, second];
    if (pair.some(isUnknown)) return isUnknown(first) ? second : first;
    if (pair.every(isAbsent)) return first;
    if (pair.some(isNever)) return [];
    if (pair.some(isAbsent)) return pair.some((one) => one[OPAQUE]) ? undefined : [];
    const composites = pair.filter((one) => this.isComposite(one));
    const primitive = pair.find(isPrimitive);
    const [composite] = composites;
    if (primitive && composite) {
      if (primitive.type === "null") return [];
      // In `string & {}` and `string & { brand: "id" }`, the object is there for the compiler alone.
      return this.isObject(composite) ? primitive : undefined;
    }
    const hasArray = pair.some(({ type }) => type === "array");
    if (hasArray && composites.length === 2 && first.type !== second.type) return undefined;
    const isOpen = (one: JsonObject) => one.allOf && !this.isComposite(one);
    return composite && pair.some(isOpen) ? undefined : intersection(pair);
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

  /**
   * The schema does not show whether a key was written `1` or `"1"`, nor whether a map came from
   * `Record`, whose keys are `string` and not `string | number`.
   */
  keysOf(subject: JsonObject): JsonObject | undefined {
    const shape = this.commonShapeOf(subject);
    if (!shape || shape.bases.length + shape.indexes.size > 0) return undefined;
    const keys = [...shape.fields.keys()];
    return keys.some((key) => String(Number(key)) === key) ? undefined : union(keys.map(literal));
  }

  index(subject: JsonObject, key: JsonObject): JsonObject | undefined {
    const keys = this.valuesOf(key);
    const keyType = this.variantsOf(key)
      .map(({ type, pattern }) => pattern ?? type)
      .join();
    const found = this.variantsOf(subject).flatMap<JsonObject | undefined>((variant) => {
      if (variant.type === "array") {
        const items = partsOf(variant, "prefixItems").map((schema, at) =>
          this.read({ schema, isRequired: at < Number(variant.minItems ?? 0) }),
        );
        const rest = isJsonObject(variant.items) ? [variant.items] : [];
        if (!keys) return keyType === "number" ? [...items, ...rest] : undefined;
        return keys.map((at) =>
          /^\d+$/.test(`${at}`) ? (items[Number(at)] ?? rest[0]) : undefined,
        );
      }
      const { fields, indexes, bases } = this.shapeOf(variant);
      if (bases.some((base) => !base[OPAQUE])) return undefined;
      const others = bases.length > 0 || indexes.size > 1 ? undefined : indexes.get("");
      if (!keys) return keyType === "string" || keyType === "number" ? others : undefined;
      return keys.map((name) => {
        const field = fields.get(String(name));
        return field ? this.read(field) : others;
      });
    });
    return found.every((schema) => schema !== undefined) ? this.union(found) : undefined;
  }

  /** The members that `[key in K]` stands for. */
  record(keys: JsonObject, fieldFor: (key: JsonObject) => ObjectField): TypeShape {
    const shape = emptyShape();
    for (const variant of this.variantsOf(keys)) {
      const names = literalsOf(variant);
      for (const name of names ?? []) shape.fields.set(String(name), fieldFor(literal(name)));
      if (names) continue;
      const pattern = variant.type === "number" ? `^${HOLE_PATTERNS.number}$` : variant.pattern;
      shape.indexes.set(typeof pattern === "string" ? pattern : "", this.read(fieldFor(variant)));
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
