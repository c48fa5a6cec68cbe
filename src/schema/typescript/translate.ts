import { digestOf } from "../../base/digest.js";
import type { JsonObject } from "../../base/json.js";
import {
  absent,
  emptyShape,
  extend,
  fingerprint,
  isAbsent,
  literal,
  literalsOf,
  never,
  OPAQUE,
  opaque,
  schemaOfShape,
  type TypeShape,
} from "./build.js";
import { readComment } from "./comments.js";
import { forgetOwners, withOwners } from "./enum-members.js";
import type { Entity, Module } from "./modules.js";
import { Operators } from "./operators.js";
import { Origins } from "./origins.js";
import { spell } from "./spell.js";
import {
  type DeclarationSyntax,
  firstTokenOf,
  type MemberSyntax,
  type Token,
  type TypeSyntax,
} from "./syntax.js";
import { removeUndefined } from "./undefined.js";
import { applyUtilityType } from "./utility-types.js";
import { typeOfValue } from "./values.js";

const PREFIX = "#/$defs/";
const PRIMITIVES = new Map<string, JsonObject>([
  ...["string", "number", "boolean", "null", "object", "integer"].map(
    (type): [string, JsonObject] => [type, { type }],
  ),
  ["bigint", { type: "integer" }],
  ["any", {}],
  ["unknown", {}],
]);

interface TypeScope {
  entity: Entity;
  /** By name, what the type parameters stand for. */
  bound: ReadonlyMap<string, JsonObject>;
}

/** Turns declarations into JSON Schema. */
export class Translator {
  readonly origins = new Origins();
  /** The definitions by name. Translating one adds those that it refers to. */
  readonly entities = new Map<string, Entity>();
  /** By where it starts, the text that could not be read. */
  readonly unread = new Map<Token, string>();
  /** By name, the first use of each type that nothing declares. */
  readonly undeclared = new Map<string, Token>();
  /** By each digest in an opaque text, what it was made of. */
  readonly digested = new Map<string, string>();
  private readonly names = new Map<Entity, string>();
  private readonly done = new Map<Entity, JsonObject>();
  private readonly underway = new Set<Entity>();
  private here!: Token;
  readonly withUndefined = new Map<string, string>();
  private readonly operators = new Operators(
    (reference) => this.define(this.entityAt(reference)),
    (reference) => this.entityAt(reference).parts.every(({ type }) => type.kind === "object"),
    this.origins,
    () => this.here,
  );

  private entityAt(reference: string): Entity {
    return this.entities.get(reference.slice(PREFIX.length)) as Entity;
  }

  /** Every definition by name, as JSON Schema. Nothing can be translated after this. */
  finish(): Record<string, JsonObject> {
    // Of types that need each other, the first gives way. Which that is must not depend on their order.
    for (const name of [...this.entities.keys()].sort()) this.define(this.entityAt(PREFIX + name));
    const definitions = new Map<string, JsonObject>();
    for (const [name, entity] of this.entities) definitions.set(name, this.define(entity) ?? {});
    if (this.operators.hasUndefined) {
      for (const [name, schema] of definitions) this.withUndefined.set(name, fingerprint(schema));
      removeUndefined([...definitions.values()], this.operators);
    }
    forgetOwners(definitions.values());
    return Object.fromEntries(definitions);
  }

  /** Two files may each have a type of one name. The second gets a number. */
  nameOf(entity: Entity): string {
    const known = this.names.get(entity);
    if (known) return known;
    let { name } = entity.parts[0];
    for (let count = 2; this.entities.has(name); count++) name = `${entity.parts[0].name}_${count}`;
    this.names.set(entity, name);
    this.entities.set(name, entity);
    this.operators.hasEnums ||= entity.parts.some(({ members }) => members);
    return name;
  }

  /** Undefined where a type is needed to work itself out. */
  private define(entity: Entity, args: JsonObject[] = []): JsonObject | undefined {
    if (args.length === 0 && this.done.has(entity)) return this.done.get(entity);
    if (this.underway.has(entity)) return undefined;
    this.underway.add(entity);
    const schema = entity.parts
      .map((part) => this.declaration(part, entity, args))
      .reduce((first, second) => this.operators.merge(first, second));
    this.underway.delete(entity);
    if (args.length === 0) this.done.set(entity, schema);
    return schema;
  }

  private declaration(part: DeclarationSyntax, entity: Entity, args: JsonObject[]): JsonObject {
    const bound = new Map<string, JsonObject>();
    part.parameters.forEach(({ name, fallback }, at) => {
      bound.set(name, args[at] ?? (fallback ? this.type(fallback, { entity, bound }) : {}));
    });
    const type = part.annotation ?? (part.kind === "value" ? typeOfValue(part.type) : part.type);
    const schema = this.type(type, { entity, bound });
    if (!part.members && !part.isMember) return this.annotate(schema, part);
    const owner = part.isMember ? part.name.replace(/\.[^.]*$/, "") : part.name;
    const owners = new Map(literalsOf(schema)?.map((value) => [value, owner]));
    return this.annotate(withOwners(schema, owners), part);
  }

  private annotate(
    schema: JsonObject,
    { at, comment }: DeclarationSyntax | MemberSyntax,
  ): JsonObject {
    if (!comment) return this.origins.add({ ...schema }, at);
    const { keywords, isNullable, unread } = readComment(comment);
    const { description, ...constraints } = keywords;
    let annotated = { ...schema, ...constraints };
    if (unread.length > 0) {
      this.unread.set(at, unread.join(" "));
      annotated[OPAQUE] = [schema[OPAQUE] ?? [], unread].flat().join(" ");
    }
    if (isNullable) annotated = this.operators.union([annotated, { type: "null" }]);
    return this.origins.add(description ? { ...annotated, description } : annotated, at);
  }

  private type(type: TypeSyntax, scope: TypeScope): JsonObject {
    const at = firstTokenOf(type);
    this.here = at;
    const schema = this.operators.nested(() => this.form(type, scope));
    return this.origins.add(schema ?? this.leaveOpaque(type, scope), at);
  }

  private form(type: TypeSyntax, scope: TypeScope): JsonObject | undefined {
    const { operators } = this;
    const of = (inner: TypeSyntax) => this.type(inner, scope);
    switch (type.kind) {
      case "literal":
        return literal(type.value);
      case "name":
        return this.named(type, type.args.map(of), scope);
      case "typeof":
        return this.constant(type.name, scope);
      case "template":
        return operators.template(type.texts, type.holes.map(of));
      case "array":
        return { type: "array", items: of(type.of) };
      case "tuple":
        return this.tuple(type, scope);
      case "keyof":
        return operators.keysOf(of(type.of));
      case "index":
        return operators.index(of(type.of), of(type.key));
      case "intersection":
        return this.intersect(type.members.map((member) => this.base(member, scope)));
      case "union":
        return operators.union(type.members.map(of));
      case "object":
        return schemaOfShape(this.object(type, scope));
      case "mapped":
        return this.mapped(type, scope);
      default:
        return undefined;
    }
  }

  private intersect(parts: JsonObject[]): JsonObject | undefined {
    return this.operators.mixesEnums(parts) ? undefined : this.operators.intersection(parts);
  }

  /** A document adds to a type from elsewhere with `interface Tool extends Tool`. */
  private base(type: TypeSyntax, scope: TypeScope): JsonObject {
    const isOwnName = type.kind === "name" && type.name === scope.entity.parts[0].name;
    return isOwnName ? opaque(type.name) : this.type(type, scope);
  }

  private named(type: TypeSyntax & { kind: "name" }, args: JsonObject[], scope: TypeScope) {
    const { name } = type;
    const known = scope.bound.get(name) ?? PRIMITIVES.get(name);
    if (known) return { ...known };
    if (name === "never") return never();
    if (name === "undefined" || name === "void") return this.operators.undefined();
    const entity = find(name, "type", scope);
    if (typeof entity !== "string") {
      const reference = { $ref: PREFIX + this.nameOf(entity) };
      return args.length > 0 ? this.define(entity, args) : reference;
    }
    if (typeof find(name, "value", scope) !== "string") return this.constant(name, scope);
    const applied = applyUtilityType(this.operators, name, args);
    if (applied) return applied;
    if (!this.undeclared.has(entity)) this.undeclared.set(entity, firstTokenOf(type));
    const spelled = args.map((arg) => this.operators.spell(arg));
    const text = opaque(args.length > 0 ? `${entity}<${spelled.join(", ")}>` : entity);
    return this.keepsUndefined(name, args) ? this.operators.union([text, absent()]) : text;
  }

  /** These two go member by member, so it is known what becomes of `undefined` if the rest is not. */
  private keepsUndefined(utility: string, [subject, ...others]: JsonObject[]): boolean {
    if ((utility !== "Exclude" && utility !== "Extract") || !subject) return false;
    if (!this.operators.membersOf(subject).some(isAbsent)) return false;
    const result = applyUtilityType(this.operators, utility, [absent(), ...others]);
    return result !== undefined && isAbsent(result);
  }

  private constant(name: string, scope: TypeScope): JsonObject | undefined {
    const entity = find(name, "value", scope);
    if (typeof entity !== "string") {
      const { description: _description, ...schema } = this.define(entity) ?? opaque(name);
      const { annotation, type } = entity.parts[0];
      const members = annotation && annotation !== type ? this.operators.membersOf(schema) : [];
      // Whether the initializer narrows a declared union depends on where `typeof` stands.
      const isUnion =
        members.length > 1 || members.some((one) => one.enum || one.type === "boolean");
      return isUnion ? undefined : schema;
    }
    const enumeration = find(name, "type", scope);
    if (typeof enumeration !== "string" && enumeration.parts.every(({ members }) => members)) {
      const members = enumeration.parts.flatMap((part) => part.members ?? []);
      return schemaOfShape(this.object({ members, bases: [] }, { ...scope, entity: enumeration }));
    }
    const dot = name.lastIndexOf(".");
    if (dot < 0) {
      if (!this.undeclared.has(entity)) this.undeclared.set(entity, this.here);
      return opaque(`typeof ${entity}`);
    }
    const holder = this.operators.nested(() => this.constant(name.slice(0, dot), scope));
    return holder && this.operators.index(holder, literal(name.slice(dot + 1)));
  }

  private tuple({ items, required, rest }: TypeSyntax & { kind: "tuple" }, scope: TypeScope) {
    const schema: JsonObject = { type: "array" };
    if (items.length > 0) schema.prefixItems = items.map((item) => this.type(item, scope));
    if (required > 0) schema.minItems = required;
    if (!rest) schema.maxItems = items.length;
    if (!rest || rest.kind === "placeholder") return schema;
    const [list, ...more] = this.operators.variantsOf(this.type(rest, scope));
    if (!list?.items || list.prefixItems || more.length > 0) return undefined;
    return { ...schema, items: list.items };
  }

  private object(
    { members, bases }: { members: MemberSyntax[]; bases: TypeSyntax[] },
    scope: TypeScope,
  ): TypeShape {
    const shape = emptyShape();
    for (const base of bases) extend(shape, this.operators.shapeOf(this.base(base, scope)));
    const own = emptyShape();
    for (const member of members) {
      const type = this.type(member.type, scope);
      const { key } = member;
      // A field that is written `never` is one that must be left out.
      const isBanned = member.type.kind === "name" && member.type.name === "never";
      const isRequired = !member.isOptional && !isBanned;
      const field = { schema: this.annotate(type, member), isRequired };
      const keys = typeof key === "string" ? literal(key) : this.type(key, scope);
      extend(
        own,
        this.operators.record(keys, () => field),
        (first, second) => ({
          schema: this.operators.merge(first.schema, second.schema),
          isRequired: first.isRequired && second.isRequired,
        }),
      );
    }
    return extend(shape, own);
  }

  private mapped(
    { key, keys, value, modifier }: TypeSyntax & { kind: "mapped" },
    scope: TypeScope,
  ): JsonObject | undefined {
    const { operators } = this;
    // Over `keyof T`, or a parameter that extends it, each field is as optional as it is in `T`.
    const { parameters } = scope.entity.parts[0];
    const parameter = parameters.find(({ name }) => keys.kind === "name" && keys.name === name);
    const source = parameter?.constraint ?? keys;
    let model = emptyShape();
    if (source.kind === "keyof") {
      if (parameter && !(source.of.kind === "name" && scope.bound.has(source.of.name)))
        return undefined;
      const subject = this.type(source.of, scope);
      model = operators.shapeOf(subject);
      // Whether it applies to each member of a union or an array depends on how `T` is written.
      if (model.bases.length > 0 || [...model.indexes.keys()].some(Boolean)) return undefined;
    }
    const fieldFor = (name: JsonObject) => {
      const schema = this.type(value, { ...scope, bound: new Map(scope.bound).set(key, name) });
      const wasRequired = model.fields.get(String(name.const))?.isRequired ?? true;
      if (modifier !== "required") return { schema, isRequired: wasRequired && !modifier };
      return {
        schema: wasRequired ? schema : operators.without(schema, "undefined"),
        isRequired: true,
      };
    };
    if (keys.kind === "keyof" && model.indexes.size > 0) {
      const named = operators.record(
        operators.union([...model.fields.keys()].map(literal)),
        fieldFor,
      );
      return schemaOfShape(extend(named, operators.record({ type: "string" }, fieldFor)));
    }
    const names = this.type(keys, scope);
    return operators.absorbs(names) ? undefined : schemaOfShape(operators.record(names, fieldFor));
  }

  /** The text stands for the type. A digest adds whatever it uses that is no definition. */
  private leaveOpaque(type: TypeSyntax, scope: TypeScope): JsonObject {
    const text = spell(type);
    if (type.kind !== "placeholder") this.unread.set(firstTokenOf(type), text);
    const used = new Set<Entity>();
    const inputs: string[] = [];
    const queue: Array<[TypeSyntax, Module]> = [[type, scope.entity.module]];
    for (const [{ tokens, from, to }, module] of queue) {
      this.origins.spend(to - from, firstTokenOf(type));
      for (const { kind, text: word } of tokens.slice(from, to)) {
        if (kind !== "word") continue;
        const argument = scope.bound.get(word);
        if (argument) inputs.push(this.operators.spell(argument));
        const definition = module.find(word, "type");
        if (typeof definition !== "string") this.nameOf(definition);
        const value = module.find(word, "value");
        if (typeof value === "string" || used.has(value)) continue;
        used.add(value);
        for (const { type: initializer, annotation = initializer } of value.parts) {
          for (const written of new Set([initializer, annotation])) {
            inputs.push(spell(written));
            queue.push([written, value.module]);
          }
        }
      }
    }
    if (inputs.length === 0) return opaque(text);
    const joined = inputs.join("\n");
    const digest = digestOf(joined);
    this.digested.set(digest, joined);
    return opaque(`${text} /* ${digest} */`);
  }
}

/** Looks in the namespaces around the declaration first. */
function find(
  name: string,
  kind: DeclarationSyntax["kind"],
  { entity }: TypeScope,
): Entity | string {
  const path = entity.parts[0].name.split(".");
  for (path.pop(); path.length > 0; path.pop()) {
    const found = entity.module.entities[kind].get([...path, name].join("."));
    if (found) return found;
  }
  return entity.module.find(name, kind);
}
