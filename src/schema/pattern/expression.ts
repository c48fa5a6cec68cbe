import { type CharSet, hasChar, WORD } from "./char-set.js";

/**
 * A condition on the whole rest of a string. Each part carries what must follow it, which makes a
 * look-ahead a plain `and`.
 */
export type Expression = { id: number } & (
  | { op: "and" | "or"; items: Expression[] }
  | { op: "not"; item: Expression }
  | { op: "char"; set: CharSet; next: Expression }
  | { op: "assert"; test: (context: Context, point: number) => boolean; next: Expression }
  | { op: "later"; build: () => Expression; built?: Expression }
);

/** What assertions know of the text already read. */
export interface Context {
  atStart: boolean;
  afterWord: boolean;
  /** For each look-behind, whether it matches here. */
  behind: boolean[];
}

/** Stands in for a code point after the last one. */
export const END = -1;
export const ALWAYS: Expression = { id: 0, op: "and", items: [] };
export const NEVER: Expression = { id: 1, op: "or", items: [] };

const FREE_WORK = 50_000;

/** The work that all patterns of one job may do beyond what each has for free. */
export interface Reserve {
  work: number;
}

export class PatternTooComplex extends Error {}

export function isWord(point: number): boolean {
  return hasChar(WORD, point);
}

/** Builds expressions in disjunctive normal form, so that a pattern has finitely many derivatives. */
export class Expressions {
  private readonly shared = new Map<string, Expression>();
  private count = 2;
  private work = 0;

  constructor(private readonly reserve: Reserve) {}

  char(set: CharSet, next: Expression): Expression {
    return { id: this.count++, op: "char", set, next };
  }

  assert(test: (context: Context, point: number) => boolean, next: Expression): Expression {
    return { id: this.count++, op: "assert", test, next };
  }

  /** Ties loops, and keeps `{1,65535}` from being unrolled further than it is read. */
  later(build: () => Expression): Expression {
    return { id: this.count++, op: "later", build };
  }

  not(item: Expression): Expression {
    if (item === ALWAYS || item === NEVER) return item === ALWAYS ? NEVER : ALWAYS;
    return this.share(`!${item.id}`, { id: this.count++, op: "not", item });
  }

  or(items: Expression[]): Expression {
    return items.includes(ALWAYS) ? ALWAYS : this.join("or", items);
  }

  and(items: Expression[]): Expression {
    return items.reduce((left, right) => {
      const rights = membersOf("or", right);
      return this.or(
        membersOf("or", left).flatMap((a) => rights.map((b) => this.join("and", [a, b]))),
      );
    }, ALWAYS);
  }

  /** What the text after `point` must meet. At `END` that is `ALWAYS` or `NEVER`. */
  derive(start: Expression, context: Context, point: number): Expression {
    const done = new Map<Expression, Expression>();
    const open = new Set<Expression>();
    let cuts = 0;
    const visit = (expression: Expression): Expression => {
      this.spend(1);
      switch (expression.op) {
        case "char":
          return hasChar(expression.set, point) ? expression.next : NEVER;
        case "assert":
          return expression.test(context, point) ? visit(expression.next) : NEVER;
        case "not":
          return this.not(visit(expression.item));
        case "and":
          return this.and(expression.items.map(visit));
        case "or":
          return this.or(expression.items.map(visit));
      }
      const known = done.get(expression);
      if (known) return known;
      // A loop that comes round without reading anything adds no match.
      if (open.has(expression)) {
        cuts++;
        return NEVER;
      }
      const cutsBefore = cuts;
      open.add(expression);
      expression.built ??= expression.build();
      const result = visit(expression.built);
      open.delete(expression);
      if (cuts === cutsBefore) done.set(expression, result);
      return result;
    };
    return visit(start);
  }

  private join(op: "and" | "or", parts: Expression[]): Expression {
    const items = [...new Set(parts.flatMap((part) => membersOf(op, part)))];
    this.spend(items.length);
    if (items.length < 2) return items[0] ?? (op === "and" ? ALWAYS : NEVER);
    items.sort((a, b) => a.id - b.id);
    return this.share(op + items.map(({ id }) => id), { id: this.count++, op, items });
  }

  private share(key: string, fresh: Expression): Expression {
    const known = this.shared.get(key);
    if (!known) this.shared.set(key, fresh);
    return known ?? fresh;
  }

  private spend(work: number): void {
    this.work += work;
    if (this.work <= FREE_WORK) return;
    this.reserve.work -= work;
    // No pattern takes more than it leaves to the others.
    if (this.work > this.reserve.work) throw new PatternTooComplex();
  }
}

function membersOf(op: "and" | "or", expression: Expression): Expression[] {
  return expression.op === op ? expression.items : [expression];
}
