import type { Reading, SchemaNode } from "../load/node.js";
import { type JsonKind, KINDS, kindOf } from "../values.js";
import { KEYWORD_TERMS } from "./keyword-terms.js";
import { indexUnion, type UnionIndex } from "./tags.js";
import { ANY, NONE, type Term, Terms } from "./term.js";

const MAX_PAIRWISE = 64;

/** Turns the nodes of both schemas into one graph of terms. */
export class Compiler {
  readonly terms = new Terms();
  private readonly compiled = new Map<SchemaNode, Term>();
  private readonly types = new Map<string, Term>();
  private readonly exclusivities = new Map<string, Term>();
  private readonly listedKeys = new Map<SchemaNode, Term>();
  private readonly narrowed = new Map<number, Term>();
  private readonly indexes = new Map<string, UnionIndex>();

  constructor(
    readonly twins: ReadonlyMap<SchemaNode, SchemaNode>,
    readonly reading: Reading = "sdk",
  ) {}

  /** The one node that stands for an unchanged node in both schemas. */
  representativeOf(node: SchemaNode): SchemaNode {
    return this.twins.get(node) ?? node;
  }

  /** A keyword that is left out allows anything. */
  termOf(given: SchemaNode | undefined): Term {
    if (!given) return ANY;
    const node = this.representativeOf(given);
    let term = this.compiled.get(node);
    if (!term) {
      const parts: Term[] = [];
      for (const keyword in node.own) {
        parts.push(KEYWORD_TERMS[keyword]?.(node, this, this.terms) ?? ANY);
      }
      for (const keyword in node.sub) {
        parts.push(KEYWORD_TERMS[keyword]?.(node, this, this.terms) ?? ANY);
      }
      term = this.terms.and(parts);
      this.compiled.set(node, term);
    }
    return term;
  }

  termsOf(nodes: readonly SchemaNode[] = []): Term[] {
    return nodes.map((node) => this.termOf(node));
  }

  keywordTerm(node: SchemaNode, keyword: string): Term {
    if (!(keyword in node.own || keyword in node.sub)) return ANY;
    return KEYWORD_TERMS[keyword]?.(this.representativeOf(node), this, this.terms) ?? ANY;
  }

  /** Nearly every node has a `type`, and there are few different ones. */
  typeTerm(names: string[]): Term {
    const { terms: t } = this;
    const key = names.join();
    let term = this.types.get(key);
    if (!term) {
      const kinds = new Set(
        names.map((name) => (name === "integer" ? "number" : (name as JsonKind))),
      );
      const whole = names.includes("integer") && !names.includes("number");
      term = t.and([t.kind(...kinds), whole ? t.when("number", t.multiple(1)) : ANY]);
      this.types.set(key, term);
    }
    return term;
  }

  refTo(node: SchemaNode | undefined): Term {
    return node ? this.terms.ref(this.representativeOf(node)) : ANY;
  }

  /** The names that the node's `properties` and `patternProperties` cover. */
  listedKeysOf(node: SchemaNode): Term {
    const { terms: t } = this;
    let keys = this.listedKeys.get(node);
    if (!keys) {
      const patterns = [...(node.sub.patternProperties?.keys() ?? [])];
      const names = t.values([...(node.sub.properties?.keys() ?? [])]);
      keys = t.or([names, ...patterns.map((pattern) => t.when("string", t.pattern(pattern)))]);
      this.listedKeys.set(node, keys);
    }
    return keys;
  }

  /** The kinds that the term's `type`s leave, in the order of `KINDS`. It may have fewer. */
  kindsOf(term: Term): readonly JsonKind[] {
    if (term.op === "ref") return this.kindsOf(this.termOf(term.node));
    const limit = term.op === "and" ? term.items.find(({ op }) => op === "kind") : term;
    return limit?.op === "kind" ? limit.kinds : KINDS;
  }

  /** What a term says of values of one kind, in nothing but `and`, `or`, `not` and atoms. */
  narrow(term: Term, kind: JsonKind): Term {
    if (term.op === "kind") return term.kinds.includes(kind) ? ANY : NONE;
    if (term.op === "when") return term.kind === kind ? this.narrow(term.item, kind) : ANY;
    const key = term.id * KINDS.length + KINDS.indexOf(kind);
    let result = this.narrowed.get(key);
    if (!result) {
      result = this.computeNarrow(term, kind);
      this.narrowed.set(key, result);
    }
    return result;
  }

  /** Whether two terms are built alike, references aside. Terms that are not may still be equal. */
  areAlike(a: Term, b: Term): boolean {
    return a === b || KINDS.every((kind) => this.narrow(a, kind) === this.narrow(b, kind));
  }

  /** The index of a union's branches, which `owner` names for the cache. */
  indexOf(owner: string, kind: JsonKind, branches: () => readonly Term[]): UnionIndex {
    const key = `${kind} ${owner}`;
    const index = this.indexes.get(key) ?? indexUnion(branches(), kind, this);
    this.indexes.set(key, index);
    return index;
  }

  private computeNarrow(term: Term, kind: JsonKind): Term {
    const { terms: t } = this;
    const narrowAll = (items: Term[]) => items.map((item) => this.narrow(item, kind));
    switch (term.op) {
      case "ref":
        return this.narrow(this.termOf(term.node), kind);
      case "not":
        return t.not(this.narrow(term.item, kind));
      case "and": {
        const excluded = term.items.some(
          (item) => item.op === "kind" && !item.kinds.includes(kind),
        );
        return excluded ? NONE : t.and(narrowAll(term.items));
      }
      case "or":
        return this.union(narrowAll(term.items));
      case "one":
        return t.and([this.union(narrowAll(term.items)), this.exclusivityOf(term, kind)]);
      case "values": {
        const kept = [...term.values.values()].filter((value) => kindOf(value) === kind);
        return kept.length === term.values.size ? term : t.values(kept);
      }
      case "keys":
        return this.narrow(term.key, "string") === NONE ? ANY : term;
      default:
        return term;
    }
  }

  private union(branches: Term[]): Term {
    const lists = branches.filter((branch) => branch.op === "values");
    if (lists.length < 2) return this.terms.or(branches);
    const merged = this.terms.values(lists.flatMap((list) => [...list.values.values()]));
    return this.terms.or([merged, ...branches.filter((branch) => branch.op !== "values")]);
  }

  /** That at most one branch of a `one` term holds. */
  exclusivityOf(term: Term, kind: JsonKind): Term {
    if (term.op !== "one") return ANY;
    const key = `${kind} ${term.id}`;
    const branches = () =>
      term.items.map((item) => this.narrow(item, kind)).filter((item) => item !== NONE);
    const exclusivity = this.exclusivities.get(key) ?? this.atMostOneOf(branches(), kind);
    this.exclusivities.set(key, exclusivity);
    return exclusivity;
  }

  /** Branches with different tags need no check. */
  private atMostOneOf(branches: Term[], kind: JsonKind): Term {
    const { terms: t } = this;
    if (branches.length < 2) return ANY;
    const { byTag, untagged } = indexUnion(branches, kind, this);
    const pick = (positions: number[]) => positions.map((position) => branches[position] ?? NONE);
    const apart = (left: Term[], right: Term[]) =>
      left.length > 0 && right.length > 0 ? t.not(t.and([t.or(left), t.or(right)])) : ANY;
    // Pairs cancel out best against the other schema's. Halving keeps a large group from taking n².
    const atMostOne = (group: Term[]): Term => {
      if (group.length <= MAX_PAIRWISE) {
        return t.and(
          group.flatMap((a, index) => group.slice(0, index).map((b) => t.not(t.and([a, b])))),
        );
      }
      const [left, right] = [group.slice(0, group.length >> 1), group.slice(group.length >> 1)];
      return t.and([atMostOne(left), atMostOne(right), apart(left, right)]);
    };
    const groups = [...byTag.values()];
    return t.and([
      ...[...groups, untagged]
        .filter(({ length }) => length > 1)
        .map((positions) => atMostOne(pick(positions))),
      untagged.length > 0 ? apart(pick(untagged), pick(groups.flat())) : ANY,
    ]);
  }
}
