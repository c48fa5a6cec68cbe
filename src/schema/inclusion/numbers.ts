import {
  align,
  type Decimal,
  divides,
  leastCommonMultiple,
  toDecimal,
  toNumber,
} from "../../base/decimal.js";
import type { TermOf } from "../terms/term.js";
import { EMPTY, found, type Literals, type SearchResult, unknown } from "./result.js";
import type { Solver } from "./solver.js";

type Bound = Pick<TermOf<"above">, "bound" | "strict">;

const NO_DOUBLE = unknown("the numbers that show the difference have more digits than a double");
const EXTRA_TRIES = 40;

export function findNumber(literals: Literals, solver: Solver): SearchResult {
  const lows: Bound[] = [...literals.asserted("above")];
  const highs = literals.denied("above").map(({ bound, strict }) => ({ bound, strict: !strict }));
  const [low] = lows.sort((a, b) => b.bound - a.bound || Number(b.strict) - Number(a.strict));
  const [high] = highs.sort((a, b) => a.bound - b.bound || Number(b.strict) - Number(a.strict));
  const divisors = literals.asserted("multiple").map(({ divisor }) => divisor);
  const avoided = literals.denied("multiple").map(({ divisor }) => divisor);
  const goal = solver.terms.and(
    literals.all.filter((term) => (term.op === "not" ? term.item : term).op !== "opaque"),
  );
  const fits = (value: number) => Number.isFinite(value) && solver.holds(goal, value);

  if (low && high && low.bound >= high.bound) return fits(low.bound) ? found(low.bound) : EMPTY;

  /** Tries the multiples of `step`, nearest to zero first. `EMPTY` if none of them fits. */
  function tryMultiples(step: Decimal): SearchResult {
    if (avoided.some((divisor) => divides(toDecimal(divisor), step))) return EMPTY;
    let fallback = EMPTY;
    let triesLeft = EXTRA_TRIES;
    for (const factor of factorsBetween(
      low && lastFactor(low, step, -1n),
      high && lastFactor(high, step, 1n),
    )) {
      const exact = { digits: factor * step.digits, exponent: step.exponent };
      const value = toNumber(exact);
      if (!fits(value)) {
        if (fallback === EMPTY && !isDouble(exact, value)) fallback = NO_DOUBLE;
      } else if (
        divisors.every((d) => Number.isInteger(value / d)) &&
        !avoided.some((d) => nearlyInteger(value / d))
      ) {
        return found(value);
      } else if (fallback.is !== "found") {
        // It is right, but validators that divide in floating point would dispute it.
        fallback = found(value);
      }
      if (fallback !== EMPTY && triesLeft-- === 0) break;
    }
    return fallback;
  }

  const step =
    divisors.length > 0 ? divisors.map(toDecimal).reduce(leastCommonMultiple) : undefined;
  const unit = step ?? { digits: 1n, exponent: 0 };
  const first = tryMultiples(unit);
  if (first.is === "found" || (step && first.is === "empty")) return first;
  // Past 2^53 only coarser steps land on doubles. Without `multipleOf`, finer steps are open too.
  const direction = first.is === "unknown" ? 1 : -1;
  for (let power = direction; Math.abs(power) <= 330; power += direction) {
    for (const digits of [5n, 1n]) {
      const result = tryMultiples({
        digits: unit.digits * digits,
        exponent: unit.exponent + power,
      });
      if (result.is === "found") return result;
    }
  }
  return NO_DOUBLE;
}

/** The factor of the last multiple of `step` within a bound, going up (1) or down (-1). */
function lastFactor({ bound, strict }: Bound, step: Decimal, direction: 1n | -1n): bigint {
  const [limit, unit] = align(toDecimal(bound), step);
  const reach = limit * direction - (strict ? 1n : 0n);
  const floor = reach / unit - (reach % unit < 0n ? 1n : 0n);
  return floor * direction;
}

function* factorsBetween(low: bigint | undefined, high: bigint | undefined): Iterable<bigint> {
  const inside = (factor: bigint) =>
    (low === undefined || factor >= low) && (high === undefined || factor <= high);
  const start = low !== undefined && low > 0n ? low : high !== undefined && high < 0n ? high : 0n;
  for (let distance = 0n; inside(start + distance) || inside(start - distance); distance++) {
    if (inside(start + distance)) yield start + distance;
    if (distance > 0n && inside(start - distance)) yield start - distance;
  }
}

function isDouble(exact: Decimal, value: number): boolean {
  if (!Number.isFinite(value)) return false;
  const [a, b] = align(exact, toDecimal(value));
  return a === b;
}

function nearlyInteger(quotient: number): boolean {
  return Math.abs(quotient - Math.round(quotient)) < 1e-6;
}
