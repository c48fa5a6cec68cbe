import fc from "fast-check";
import { expect, test } from "vitest";
import { diffSchemaSources } from "../../../src/compare/schemas.js";
import { OPAQUE } from "../../../src/schema/typescript/build.js";
import { loadTypeScript } from "../../../src/schema/typescript/load.js";
import { compile } from "./support/compiler.js";
import { randomDeclarations } from "./support/random-types.js";

const cases = Number(process.env.PROPERTY_CASES ?? 100);
const seed = Number(process.env.PROPERTY_SEED ?? 1);
const BATCH = 250;
/** The compiler does not see that several such members cover a type together. */
const UNION_OF_SHAPES = /[}\]] \| [{[]/;

/** Declarations, and others that differ from them in one choice of the generator. */
function pairOf([choices, edit]: [number[], number], at: number) {
  let used = 0;
  const old = randomDeclarations((limit) => (choices[used++] ?? 0) % limit, `Old${at}`);
  const edited = edit % used;
  used = 0;
  const next = (limit) => ((choices[used] ?? 0) + Number(used++ === edited)) % limit;
  return [old, randomDeclarations(next, `New${at}`)];
}

function compare(old: string, now: string) {
  const [before, after] = [old, now].map((text) => ({
    name: "schema.ts",
    text: text.replace(/\b(?:Old|New)\d+/g, "Root"),
  }));
  const { definitions = [] } = diffSchemaSources(before, after);
  const { narrowed, widened } = definitions.find(({ name }) => name === "Root") ?? {};
  return [narrowed, widened];
}

const batches = Array.from({ length: Math.ceil(cases / BATCH) }, (_, at) => at);

test.each(batches)("verdicts agree with the compiler, batch %i", { timeout: 120_000 }, (batch) => {
  const choice = fc.noBias(fc.nat(2 ** 30));
  const pairs = fc
    .sample(fc.tuple(fc.array(choice, { minLength: 150, maxLength: 150 }), choice), {
      seed: seed * 1_000_000 + batch,
      numRuns: Math.min(BATCH, cases - batch * BATCH),
    })
    .map(pairOf);
  const written = compile(pairs.map((pair) => pair.join(" ")));
  const valid = [...pairs.keys()].filter((at) => !written.invalidLines.has(at));
  const judged = valid.map((at) => {
    const [old, now] = pairs[at];
    const [plainOld, plainNew] = [`Old${at}`, `New${at}`].map(written.expand);
    const answers = compare(old, now);
    const witnesses = answers.map(
      (answer, side) => `type W${side}_${at} = ${JSON.stringify(answer.witness ?? null)};`,
    );
    const plain = `type Old${at} = ${plainOld};`;
    return {
      at,
      answers,
      plain,
      line: [plain, `type New${at} = ${plainNew};`, ...witnesses].join(" "),
    };
  });
  const { invalidLines, isAssignable } = compile(judged.map(({ line }) => line));

  const wrong: string[] = [];
  let read = 0;
  judged.forEach(({ at, answers, plain, line }, index) => {
    // An intersection with a map can expand to an object that cannot be written.
    if (invalidLines.has(index)) return;
    // Spelling a type out as the compiler does changes nothing.
    const rewritten = compare(pairs[at][0], plain);
    // Where a part is known only as text, a difference may be reported that is none.
    const isRead = pairs[at].every(
      (text) => !JSON.stringify(loadTypeScript({ name: "schema.ts", text }).json).includes(OPAQUE),
    );
    const isRight = answers.every(({ result }, side) => {
      const [from, to] = side === 0 ? [`Old${at}`, `New${at}`] : [`New${at}`, `Old${at}`];
      if (result === "no")
        return isAssignable(from, to) || UNION_OF_SHAPES.test(written.expand(to));
      // Assignability ignores an optional field that one side lacks, so a difference is shown by its witness.
      const witness = `W${side}_${at}`;
      return (
        !isRead ||
        result === "unknown" ||
        (isAssignable(witness, from) && !isAssignable(witness, to))
      );
    });
    if (!isRight || (isRead && rewritten.some(({ result }) => result !== "no"))) {
      wrong.push([...pairs[at], line, JSON.stringify({ answers, rewritten })].join("\n"));
    }
    if (isRead) read++;
  });
  expect(wrong.slice(0, 3)).toEqual([]);
  expect(read).toBeGreaterThanOrEqual(Math.floor(pairs.length * 0.4));
});
