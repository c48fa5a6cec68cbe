import { type AST, RegExpParser, visitRegExpAST } from "@eslint-community/regexpp";
import { type CharSet, charSetOf, EVERY_CHAR, WORD } from "./char-set.js";
import {
  ALWAYS,
  END,
  type Expression,
  type Expressions,
  isWord,
  NEVER,
  PatternTooComplex,
} from "./expression.js";

export interface Translation {
  start: Expression;
  /** For each look-behind, inner ones first: the texts that end in a match of it. */
  behinds: Expression[];
  sets: CharSet[];
  /** False if some part, such as a back-reference, had to be approximated. */
  exact: boolean;
}

/** `generous` says which way to err where no automaton is exact: towards more strings, or fewer. */
export function translate(regExp: RegExp, build: Expressions, generous: boolean): Translation {
  const { source, unicode } = regExp;
  // The older mode reads an astral character as two, and the automaton reads code points.
  if (!unicode && /[\uD800-\uDFFF]|\\ud[89a-f]/i.test(source)) throw new PatternTooComplex();
  const tree = new RegExpParser({ ecmaVersion: 2024 }).parsePattern(source, 0, source.length, {
    unicode,
  });
  const sets = new Map<AST.Node, CharSet>();
  const behindIndex = new Map<AST.Node, number>();
  const behinds: Expression[] = [];
  const atEnd = (next: Expression) => build.assert((_, point) => point === END, next);
  let exact = true;
  let seesWords = false;

  const addSet = (node: AST.Node) => {
    if (node.parent?.type !== "CharacterClass" && node.parent?.type !== "CharacterClassRange") {
      sets.set(node, charSetOf(node));
    }
  };
  visitRegExpAST(tree, {
    onCharacterEnter: addSet,
    onCharacterSetEnter: addSet,
    onCharacterClassEnter: addSet,
    onBackreferenceEnter() {
      exact = false;
    },
    onAssertionLeave(node) {
      seesWords ||= node.kind === "word";
      if (node.kind !== "lookbehind") return;
      if (seesOnlyThePast(node)) {
        behindIndex.set(node, behinds.push(anywhere(choice(node, atEnd(ALWAYS), generous))) - 1);
      } else exact = false;
    },
  });

  function anywhere(next: Expression): Expression {
    const loop: Expression = build.later(() => build.or([next, build.char(EVERY_CHAR, loop)]));
    return loop;
  }

  function choice(
    { alternatives }: { alternatives: AST.Alternative[] },
    next: Expression,
    more: boolean,
  ): Expression {
    return build.later(() =>
      build.or(
        alternatives.map(({ elements }) =>
          elements.reduceRight((rest, node) => element(node, rest, more), next),
        ),
      ),
    );
  }

  function element(node: AST.Element, next: Expression, more: boolean): Expression {
    switch (node.type) {
      case "Group":
      case "CapturingGroup":
        return choice(node, next, more);
      case "Quantifier":
        return repeat(node, 0, next, more);
      case "Assertion":
        return assertion(node, next, more);
      case "Backreference":
        return more ? backreference(node, next) : NEVER;
      default:
        return build.char(sets.get(node) ?? [], next);
    }
  }

  /** A back-reference reads something that its group could, or nothing if the group took no part. */
  function backreference({ resolved, start }: AST.Backreference, next: Expression): Expression {
    if (
      Array.isArray(resolved) ||
      /[$^]|\\[bBk1-9]|\(\?<?[=!]/.test(resolved.raw.replaceAll("[^", ""))
    ) {
      return anywhere(next);
    }
    const copy = choice(resolved, next, true);
    const tookPart =
      resolved.parent.parent === tree && tree.alternatives.length === 1 && resolved.end <= start;
    return tookPart ? copy : build.or([copy, next]);
  }

  function repeat(node: AST.Quantifier, done: number, next: Expression, more: boolean): Expression {
    if (done === node.max) return next;
    const self: Expression = build.later(() => {
      const loops = done >= node.min && node.max === Number.POSITIVE_INFINITY;
      const again = element(node.element, loops ? self : repeat(node, done + 1, next, more), more);
      return done < node.min ? again : build.or([next, again]);
    });
    return self;
  }

  function assertion(node: AST.Assertion, next: Expression, more: boolean): Expression {
    switch (node.kind) {
      case "start":
        return build.assert((context) => context.atStart, next);
      case "end":
        return atEnd(next);
      case "word":
        return build.assert(
          (context, point) => (context.afterWord !== isWord(point)) !== node.negate,
          next,
        );
      case "lookahead": {
        const ahead = choice(node, ALWAYS, more !== node.negate);
        return build.and([node.negate ? build.not(ahead) : ahead, next]);
      }
      case "lookbehind": {
        const index = behindIndex.get(node);
        if (index === undefined) return more ? next : NEVER;
        return build.assert((context) => context.behind[index] !== node.negate, next);
      }
    }
  }

  const start = anywhere(choice(tree, ALWAYS, generous));
  return { start, behinds, sets: [...sets.values(), ...(seesWords ? [WORD] : [])], exact };
}

function seesOnlyThePast(lookbehind: AST.Node): boolean {
  let plain = true;
  visitRegExpAST(lookbehind, {
    onBackreferenceEnter() {
      plain = false;
    },
    onAssertionEnter({ kind }) {
      plain &&= kind === "start" || kind === "lookbehind";
    },
  });
  return plain;
}
