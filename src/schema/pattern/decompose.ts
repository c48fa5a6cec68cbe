import { type AST, RegExpParser } from "@eslint-community/regexpp";

/** All that a pattern asks of a text. */
export interface Demands {
  matches: string[];
  avoids: string[];
  minLength: number;
  maxLength: number;
}

/**
 * Takes apart the two common forms that need large automata: `^(?=A)(?!B)C` is three patterns, and
 * `^[a-z]{1,4096}$` is a pattern and a length. What two schemas share then cancels out.
 */
export function decompose(pattern: string): Demands {
  const demands: Demands = {
    matches: [],
    avoids: [],
    minLength: 0,
    maxLength: Number.POSITIVE_INFINITY,
  };
  const worthParsing = /^\^(\(\?[=!]|.*\}\$$)/s.test(pattern) && !/\\[1-9k]/.test(pattern);
  const elements = worthParsing ? parseSequence(pattern)?.slice(1) : undefined;
  if (!elements) return { ...demands, matches: [pattern] };

  for (
    let [first] = elements;
    first?.type === "Assertion" && first.kind === "lookahead";
    [first] = elements
  ) {
    (first.negate ? demands.avoids : demands.matches).push(`^(?:${first.raw.slice(3)}`);
    elements.shift();
  }
  const [run, end, more] = elements;
  if (
    run?.type === "Quantifier" &&
    run.element.type.startsWith("Character") &&
    end?.raw === "$" &&
    !more
  ) {
    demands.matches.push(`^${run.element.raw}*$`);
    return { ...demands, minLength: run.min, maxLength: run.max };
  }
  demands.matches.push(`^${pattern.slice(run?.start ?? pattern.length)}`);
  return demands;
}

function parseSequence(pattern: string): AST.Element[] | undefined {
  try {
    const parser = new RegExpParser({ ecmaVersion: 2024 });
    const { alternatives } = parser.parsePattern(pattern, 0, pattern.length, { unicode: true });
    return alternatives.length === 1 ? alternatives[0]?.elements : undefined;
  } catch {
    // Outside Unicode mode, a part might be read differently from the whole.
    return undefined;
  }
}
