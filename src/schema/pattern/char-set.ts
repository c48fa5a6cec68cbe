import type { AST } from "@eslint-community/regexpp";

/** Code points as the rising bounds of half-open ranges: `[start, end, start, end, …]`. */
export type CharSet = readonly number[];

export const CODE_POINTS = 0x110000;
export const EVERY_CHAR: CharSet = [0, CODE_POINTS];
export const WORD: CharSet = [0x30, 0x3a, 0x41, 0x5b, 0x5f, 0x60, 0x61, 0x7b];
const DIGIT: CharSet = [0x30, 0x3a];
const LINE_END: CharSet = [0x0a, 0x0b, 0x0d, 0x0e, 0x2028, 0x202a];
const SPACE: CharSet = [
  0x09, 0x0e, 0x20, 0x21, 0xa0, 0xa1, 0x1680, 0x1681, 0x2000, 0x200b, 0x2028, 0x202a, 0x202f,
  0x2030, 0x205f, 0x2060, 0x3000, 0x3001, 0xfeff, 0xff00,
];

/** How many of the rising `bounds` are at most `point`. */
export function rankIn(bounds: readonly number[], point: number): number {
  let low = 0;
  let high = bounds.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((bounds[middle] ?? 0) <= point) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function hasChar(set: CharSet, point: number): boolean {
  return rankIn(set, point) % 2 === 1;
}

export function charSetOf(node: AST.Node): CharSet {
  switch (node.type) {
    case "Character":
      return [node.value, node.value + 1];
    case "CharacterClassRange":
      return [node.min.value, node.max.value + 1];
    case "CharacterClass": {
      const set = unionOf(node.elements.map(charSetOf));
      return node.negate ? complementOf(set) : set;
    }
    case "CharacterSet": {
      if (node.kind === "any") return complementOf(LINE_END);
      if (node.kind === "property") return propertySet(node.raw);
      const set = { digit: DIGIT, space: SPACE, word: WORD }[node.kind];
      return node.negate ? complementOf(set) : set;
    }
    default:
      throw new SyntaxError(`${node.raw} is not a set of characters`);
  }
}

function complementOf(set: CharSet): CharSet {
  const opened = set[0] === 0 ? set.slice(1) : [0, ...set];
  return opened.at(-1) === CODE_POINTS ? opened.slice(0, -1) : [...opened, CODE_POINTS];
}

function unionOf(sets: CharSet[]): CharSet {
  const edges = sets.flatMap((set) =>
    set.map((point, index) => ({ point, step: index % 2 ? -1 : 1 })),
  );
  edges.sort((a, b) => a.point - b.point || b.step - a.step);
  let depth = 0;
  return edges
    .filter(({ step }) => {
      depth += step;
      return depth === (step > 0 ? 1 : 0);
    })
    .map(({ point }) => point);
}

const propertySets = new Map<string, CharSet>();

/** Asks the runtime about `\p{…}`, which spares us Unicode tables. */
function propertySet(property: string): CharSet {
  const known = propertySets.get(property);
  if (known) return known;
  const matcher = new RegExp(property, "u");
  const bounds: number[] = [];
  for (let point = 0; point < CODE_POINTS; point++) {
    if (matcher.test(String.fromCodePoint(point)) !== (bounds.length % 2 === 1)) bounds.push(point);
  }
  if (bounds.length % 2 === 1) bounds.push(CODE_POINTS);
  propertySets.set(property, bounds);
  return bounds;
}
