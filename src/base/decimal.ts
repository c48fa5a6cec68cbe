/** `digits × 10^exponent`. Binary floating point would deny that 0.3 is a multiple of 0.1. */
export interface Decimal {
  digits: bigint;
  exponent: number;
}

/** Reads a JSON number. A double stands for the shortest decimal that prints it. */
export function toDecimal(number: number | string): Decimal {
  const [mantissa = "", power = "0"] = String(number).toLowerCase().split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  return { digits: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}

export function toNumber({ digits, exponent }: Decimal): number {
  return Number(`${digits}e${exponent}`);
}

/** Both as integers of one unit, and that unit's exponent. */
export function align(a: Decimal, b: Decimal): [bigint, bigint, number] {
  const exponent = Math.min(a.exponent, b.exponent);
  const scale = (decimal: Decimal) => decimal.digits * 10n ** BigInt(decimal.exponent - exponent);
  return [scale(a), scale(b), exponent];
}

export function divides(divisor: Decimal, dividend: Decimal): boolean {
  const [a, b] = align(divisor, dividend);
  return b % a === 0n;
}

export function isMultiple(value: number, divisor: number): boolean {
  if (Number.isSafeInteger(value) && Number.isSafeInteger(divisor)) return value % divisor === 0;
  return Number.isFinite(value) && divides(toDecimal(divisor), toDecimal(value));
}

export function leastCommonMultiple(first: Decimal, second: Decimal): Decimal {
  const [a, b, exponent] = align(first, second);
  let [divisor, rest] = [a, b];
  while (rest > 0n) [divisor, rest] = [rest, divisor % rest];
  return { digits: (a / divisor) * b, exponent };
}

/** Whether a JSON number keeps its value when it is read as a double and printed again. */
export function survivesParsing(literal: string): boolean {
  const double = Number(literal);
  if (!Number.isFinite(double) || literal.length > 400) return false;
  if (double === 0) return !/^[^e]*[1-9]/i.test(literal);
  const [written, read] = align(toDecimal(literal), toDecimal(double));
  return written === read;
}
