import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { conjunctsOf, inPlaceChildrenOf, type SchemaNode } from "../load/node.js";
import { positionsFor, type UnionIndex } from "../terms/tags.js";
import { ANY, type Term } from "../terms/term.js";
import { type JsonKind, KINDS, kindOf } from "../values.js";
import type { Solver } from "./solver.js";

/** The schemas by which a peer writes a value. It sends only the properties that they declare. */
export type Sender = readonly SchemaNode[];

/** Says which conditional subschemas apply, from a value or from what is known of one. */
export interface Standpoint {
  kind: JsonKind;
  admits(condition: Term): boolean;
  branches(index: UnionIndex): Iterable<number> | undefined;
}

/** What a sender declares for one value. */
export interface Declared {
  /** The names that it may send. */
  keys(): Term;
  /** Whether the name is in `properties`, which is quicker to see. */
  names(name: string): boolean;
  forKey(name: string): Sender;
  forIndex(index: number): Sender;
  /** From this index on, all items have the same sender. */
  prefixLength: number;
}

const INDEX_FROM = 8;

export class DeclaredProperties {
  /** Found values share their parts. */
  private readonly covered = new WeakMap<object, Map<string, boolean>>();
  private readonly keyTerms = new Map<SchemaNode, Term>();

  constructor(private readonly solver: Solver) {}

  /** Whether the sender declares every property in the value, at any depth. */
  cover(sender: Sender, value: JsonValue): boolean {
    if (typeof value !== "object" || value === null) return true;
    const known = this.covered.get(value) ?? new Map<string, boolean>();
    const key = sender.map((node) => node.id).join();
    const verdict =
      known.get(key) ?? (Object.keys(value).length === 0 || this.coverParts(sender, value));
    this.covered.set(value, known.set(key, verdict));
    return verdict;
  }

  private coverParts(sender: Sender, value: JsonObject | JsonValue[]): boolean {
    const declared = this.declaredBy(sender, {
      kind: kindOf(value),
      admits: (condition) => this.solver.holds(condition, value) !== false,
      branches: (index) => positionsFor(index, value),
    });
    if (!declared) return true;
    if (!isJsonObject(value)) {
      return value.every((item, index) => this.cover(declared.forIndex(index), item));
    }

    return Object.entries(value).every(
      ([name, member]) =>
        (declared.names(name) || this.solver.holds(declared.keys(), name) !== false) &&
        (typeof member !== "object" || this.cover(declared.forKey(name), member)),
    );
  }

  /** Gives undefined where `const` or `enum` spells the value out, and so declares all of it. */
  declaredBy(sender: Sender, standpoint: Standpoint): Declared | undefined {
    const parts = this.partsOf(sender, standpoint);
    const isOfKind = (value: JsonValue | undefined) =>
      value !== undefined && kindOf(value) === standpoint.kind;
    if (parts.some(({ own }) => own.enum?.some(isOfKind) || isOfKind(own.const))) return undefined;
    const present = (nodes: (SchemaNode | undefined)[]) => [
      ...new Set(nodes.filter((node) => node !== undefined)),
    ];
    return {
      keys: () => this.keysAmong(parts),
      names: (name) => parts.some(({ sub }) => sub.properties?.has(name)),
      forKey: (name) => this.schemasForKey(parts, name),
      forIndex: (index) =>
        present(
          parts.flatMap(({ sub }) => [
            sub.prefixItems?.[index] ?? sub.items ?? sub.unevaluatedItems,
            sub.contains,
          ]),
        ),
      prefixLength: parts.reduce(
        (most, { sub }) => Math.max(most, sub.prefixItems?.length ?? 0),
        0,
      ),
    };
  }

  /** Whether these schemas by themselves let a peer send the name, as a field or in any other way. */
  carries(parts: SchemaNode[], name: string): boolean {
    return this.solver.holds(this.keysAmong(parts), name) === true;
  }

  /** The subschemas that these schemas apply to the property `name`. */
  schemasForKey(parts: readonly SchemaNode[], name: string): SchemaNode[] {
    const schemas: SchemaNode[] = [];
    for (const { sub } of parts) {
      const before = schemas.length;
      const named = sub.properties?.get(name);
      if (named) schemas.push(named);
      sub.patternProperties?.forEach((child, pattern) => {
        if (this.solver.patterns.matches(pattern, name) !== false) schemas.push(child);
      });
      if (schemas.length === before && sub.additionalProperties) {
        schemas.push(sub.additionalProperties);
      }
    }
    return schemas.length > 0
      ? schemas
      : parts.flatMap(({ sub }) => sub.unevaluatedProperties ?? []);
  }

  /** Whether the schema rules anything out. */
  constrains(node: SchemaNode | undefined, kinds: readonly JsonKind[] = KINDS): boolean {
    const { compiler } = this.solver;
    return (
      node !== undefined &&
      kinds.some((kind) => compiler.narrow(compiler.termOf(node), kind) !== ANY)
    );
  }

  /** An object that names no property but limits their names or number is meant to have some. */
  private isMap(parts: SchemaNode[]): boolean {
    const limitsKeys = ({ own, sub }: SchemaNode) =>
      own.minProperties || own.maxProperties || this.constrains(sub.propertyNames, ["string"]);
    return parts.some(limitsKeys) && !parts.some(({ sub }) => sub.properties);
  }

  private keysAmong(parts: SchemaNode[]): Term {
    return this.isMap(parts) ? ANY : this.solver.terms.or(parts.map((part) => this.keysOf(part)));
  }

  private keysOf(node: SchemaNode): Term {
    const { compiler, terms: t } = this.solver;
    let keys = this.keyTerms.get(node);
    if (!keys) {
      const { own, sub } = node;
      const rest = sub.additionalProperties ?? sub.unevaluatedProperties;
      const mentioned = [
        ...(own.required ?? []),
        ...Object.entries(own.dependentRequired ?? {}).flat(2),
        ...(sub.dependentSchemas?.keys() ?? []),
      ].filter((name) => !sub.properties?.has(name));
      const isOpenMap = this.constrains(rest) && !rest?.own.never;
      keys = isOpenMap ? ANY : t.or([compiler.listedKeysOf(node), t.values(mentioned)]);
      this.keyTerms.set(node, keys);
    }
    return keys;
  }

  /** The sender's schemas for this very value. Names under `not` and `if` count as declared too. */
  private partsOf(sender: Sender, { kind, admits, branches }: Standpoint): SchemaNode[] {
    const { compiler, terms: t } = this.solver;
    const parts = new Set(sender);
    const addIf = (node: SchemaNode | undefined, condition: Term) => {
      if (node && admits(condition)) parts.add(node);
    };
    for (const node of parts) {
      this.solver.spend(1);
      const { sub } = node;
      for (const child of conjunctsOf(node)) parts.add(child);
      for (const keyword of ["anyOf", "oneOf"] as const) {
        const union = sub[keyword];
        if (!union) continue;
        const narrowed = () => compiler.termsOf(union).map((term) => compiler.narrow(term, kind));
        const index =
          union.length >= INDEX_FROM && compiler.indexOf(`${keyword} ${node.id}`, kind, narrowed);
        for (const position of (index && branches(index)) || union.keys()) {
          addIf(union[position], compiler.termOf(union[position]));
        }
      }
      for (const [name, child] of sub.dependentSchemas ?? []) {
        addIf(child, t.of("object", t.required([name])));
      }
      // A value meets none of the branches under a negation, so no condition selects among them.
      const negated = new Set(sub.not ? [sub.not] : []);
      for (const inner of negated) {
        parts.add(inner);
        for (const child of inPlaceChildrenOf(inner)) negated.add(child);
      }
      if (!sub.if) continue;
      parts.add(sub.if);
      addIf(sub.then, compiler.termOf(sub.if));
      addIf(sub.else, t.not(compiler.termOf(sub.if)));
    }
    return [...parts];
  }
}
