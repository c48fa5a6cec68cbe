import { survivesParsing } from "../../../base/decimal.js";
import { InputError } from "../../../base/errors.js";
import { groupBy } from "../../../base/group-by.js";

const NUMBER = /(?<![\w.])-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?(?!\w)/gi;
const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|(-?\d[\d.e+-]*)/g;

/**
 * `json` was printed from doubles, which hold no 64-bit bound. This gives each number in it the
 * digits that `sources` have for it. Refuses if they have two numbers that are the same double.
 */
export function restoreDigits(json: string, sources: readonly string[], file: string): string {
  const written = new Set(sources.flatMap((text) => text.match(NUMBER) ?? []));
  if ([...written].every(survivesParsing)) return json;
  const byDouble = groupBy([...written], Number);
  return json.replace(STRING_OR_NUMBER, (token, number?: string) => {
    const literals = (number && byDouble.get(Number(number))) || [];
    const [first, ...others] = literals;
    if (first === undefined || literals.every(survivesParsing)) return token;
    if (others.length === 0) return first;
    throw new InputError(
      `${file} has ${literals.join(" and ")}, which are the same number in JavaScript, so one of them would change. Start from a JSON Schema, which --from copies as it is, or leave one out and add it to the project's schema afterwards.`,
    );
  });
}
