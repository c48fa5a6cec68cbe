import type { JsonValue } from "../../base/json.js";
import type { SchemaNode } from "../load/node.js";
import { canonical, type JsonKind, KINDS } from "../values.js";

type Structure =
  | { op: "and"; items: Term[] }
  | { op: "or"; items: Term[] }
  /** Exactly one item holds. */
  | { op: "one"; items: Term[] }
  | { op: "not"; item: Term }
  /** Stands for a node's term. Through it terms can be recursive and yet be built from the leaves. */
  | { op: "ref"; node: SchemaNode }
  | { op: "kind"; kinds: readonly JsonKind[] }
  /** Holds for every value of another kind. */
  | { op: "when"; kind: JsonKind; item: Term };

/** But for the first two, an atom speaks of one kind of value and stands inside a `when`. */
type Atom =
  | { op: "values"; values: Map<string, JsonValue> }
  | { op: "opaque"; reason: string }
  | { op: "above"; bound: number; strict: boolean }
  | { op: "multiple"; divisor: number }
  /** At least so many characters, items or properties. */
  | { op: "size"; least: number }
  | { op: "pattern"; pattern: string }
  | { op: "unique" }
  /** The item at `index`, if there is one, matches. */
  | { op: "item"; index: number; item: Term }
  /** At least so many of the items from index `from` on match. */
  | { op: "count"; from: number; item: Term; least: number }
  | { op: "required"; names: Set<string> }
  | { op: "properties"; members: Map<string, Term> }
  /** Each property whose name matches `key` has a value that matches `item`. */
  | { op: "keys"; key: Term; item: Term };

/** A set of JSON values. Terms are shared: two that are built alike are the same object. */
export type Term = { id: number } & (Structure | Atom);
export type TermOf<Op extends Term["op"]> = Extract<Term, { op: Op }>;

export const ANY: Term = { id: 0, op: "and", items: [] };
export const NONE: Term = { id: 1, op: "or", items: [] };

export class Terms {
  private readonly shared = new Map<string, Term>();
  private readonly negations = new Map<Term, Term>([
    [ANY, NONE],
    [NONE, ANY],
  ]);
  private readonly presences = new Map<string, Term>();
  private count = 2;

  and(items: readonly Term[]): Term {
    return this.join("and", items, ANY, NONE);
  }

  or(items: readonly Term[]): Term {
    return this.join("or", items, NONE, ANY);
  }

  one(items: Term[]): Term {
    const sorted = items.toSorted(byId);
    return items.length < 2
      ? this.or(items)
      : this.share(`1${idsOf(sorted)}`, { op: "one", items: sorted });
  }

  not(item: Term): Term {
    if (item.op === "not") return item.item;
    let negation = this.negations.get(item);
    if (!negation) {
      negation = { id: this.count++, op: "not", item };
      this.negations.set(item, negation);
    }
    return negation;
  }

  implies(condition: Term, consequence: Term): Term {
    return this.or([this.not(condition), consequence]);
  }

  ref(node: SchemaNode): Term {
    return this.share(`#${node.id}`, { op: "ref", node });
  }

  kind(...kinds: JsonKind[]): Term {
    const ordered = kinds.length === 1 ? kinds : KINDS.filter((kind) => kinds.includes(kind));
    return this.share(`k${ordered.join()}`, { op: "kind", kinds: ordered });
  }

  when(kind: JsonKind, item: Term): Term {
    return item === ANY ? ANY : this.share(`w${kind}${item.id}`, { op: "when", kind, item });
  }

  /** A value of this kind that meets the atoms. */
  of(kind: JsonKind, ...atoms: Term[]): Term {
    return this.and([this.kind(kind), this.when(kind, this.and(atoms))]);
  }

  values(list: readonly JsonValue[]): Term {
    const values = new Map<string, JsonValue>();
    for (const value of list) values.set(canonical(value), value);
    return values.size === 0
      ? NONE
      : this.share(`v${Array.from(values.keys()).sort().join()}`, { op: "values", values });
  }

  opaque(key: string, reason: string): Term {
    return this.share(`?${key}`, { op: "opaque", reason });
  }

  above(bound: number, strict: boolean): Term {
    return this.share(`>${bound}${strict}`, { op: "above", bound, strict });
  }

  multiple(divisor: number): Term {
    return this.share(`%${divisor}`, { op: "multiple", divisor });
  }

  size(least: number): Term {
    return least <= 0 ? ANY : this.share(`s${least}`, { op: "size", least });
  }

  pattern(pattern: string): Term {
    return pattern === "" ? ANY : this.share(`/${pattern}`, { op: "pattern", pattern });
  }

  unique(): Term {
    return this.share("u", { op: "unique" });
  }

  item(index: number, item: Term): Term {
    return item === ANY ? ANY : this.share(`i${index} ${item.id}`, { op: "item", index, item });
  }

  atLeast(least: number, item: Term, from = 0): Term {
    if (least <= 0) return ANY;
    return item === NONE
      ? NONE
      : this.share(`c${from} ${item.id} ${least}`, { op: "count", from, item, least });
  }

  everyItem(from: number, item: Term): Term {
    return this.not(this.atLeast(1, this.not(item), from));
  }

  required(names: readonly string[]): Term {
    if (names.length === 0) return ANY;
    return this.share(`r${JSON.stringify(names.toSorted())}`, {
      op: "required",
      names: new Set(names),
    });
  }

  /** An object with this property. Each comparison of a field asks for it several times. */
  objectWith(name: string): Term {
    const term = this.presences.get(name) ?? this.of("object", this.required([name]));
    this.presences.set(name, term);
    return term;
  }

  properties(entries: readonly (readonly [string, Term])[]): Term {
    const kept = entries.filter((entry) => entry[1] !== ANY);
    if (kept.length === 0) return ANY;
    const key = kept.map((entry) => `${entry[1].id}:${entry[0].length}:${entry[0]}`).sort();
    return this.share(`p${key}`, { op: "properties", members: new Map(kept) });
  }

  /** The property is there, and matches. */
  has(name: string, item: Term): Term {
    return this.not(this.properties([[name, this.not(item)]]));
  }

  keys(key: Term, item: Term): Term {
    return item === ANY || key === NONE
      ? ANY
      : this.share(`K${key.id} ${item.id}`, { op: "keys", key, item });
  }

  /** The hottest code of the engine, so it keeps to plain loops over short sorted lists. */
  private join(op: "and" | "or", parts: readonly Term[], neutral: Term, absorbing: Term): Term {
    let only = neutral;
    let significant = 0;
    for (let index = 0; index < parts.length; index++) {
      const part = parts[index] as Term;
      if (part === absorbing) return absorbing;
      if (part === neutral || part === only) continue;
      only = part;
      significant++;
    }
    if (significant < 2) return only;

    const all: Term[] = [];
    for (let index = 0; index < parts.length; index++) {
      const part = parts[index] as Term;
      if (part.op !== op) all.push(part);
      else
        for (let inner = 0; inner < part.items.length; inner++) all.push(part.items[inner] as Term);
    }
    sortById(all);
    const items: Term[] = [];
    let key: string = op;
    for (let index = 0; index < all.length; index++) {
      const item = all[index] as Term;
      if (item === all[index + 1]) continue;
      // A negation is younger than what it negates, which is therefore in the list by now.
      if (item.op === "not" && includesSorted(items, item.item)) return absorbing;
      items.push(item);
      key += ` ${item.id}`;
    }
    return items.length === 1 ? (items[0] as Term) : this.share(key, { op, items });
  }

  private share(key: string, body: Structure | Atom): Term {
    let term = this.shared.get(key);
    if (!term) {
      term = body as Term;
      term.id = this.count++;
      this.shared.set(key, term);
    }
    return term;
  }
}

function byId(a: Term, b: Term): number {
  return a.id - b.id;
}

/** Most lists have two or three items, and are sorted before `sort` would have begun. */
function sortById(items: Term[]): void {
  if (items.length > 8) return void items.sort(byId);
  for (let next = 1; next < items.length; next++) {
    const item = items[next] as Term;
    let at = next;
    for (; at > 0 && (items[at - 1] as Term).id > item.id; at--) items[at] = items[at - 1] as Term;
    items[at] = item;
  }
}

function includesSorted(items: Term[], { id }: Term): boolean {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((items[middle] as Term).id < id) low = middle + 1;
    else high = middle;
  }
  return items[low]?.id === id;
}

function idsOf(items: Term[]): string {
  return items.map((item) => item.id).join();
}
