/** A name is compared with this many others at most, which keeps the search linear. */
const MAX_KNOWN_NAMES = 500;
const MAX_NAME_LENGTH = 400;

/** In a shorter word, one other letter makes another word: `get` and `set`. */
const MIN_MISSPELLED_WORD = 5;

/** Finds the known name that another is a typo for: in case, separators, plural or one letter. */
export class NearMisses {
  private readonly known: Array<{ name: string; folded: string }> = [];
  private readonly answers = new Map<string, string[]>();

  constructor(names: Iterable<string>) {
    for (const name of new Set(names)) {
      if (name.length > MAX_NAME_LENGTH) continue;
      if (this.known.push({ name, folded: fold(name) }) === MAX_KNOWN_NAMES) break;
    }
  }

  of(name: string): string[] {
    let answer = this.answers.get(name);
    if (!answer) {
      const folded = fold(name);
      answer = this.known
        .filter((known) => known.name !== name && areClose(name, folded, known.name, known.folded))
        .map((known) => known.name);
      this.answers.set(name, answer);
    }
    return answer;
  }
}

export function isNearMiss(a: string, b: string): boolean {
  const isComparable = Math.max(a.length, b.length) <= MAX_NAME_LENGTH;
  return a !== b && isComparable && areClose(a, fold(a), b, fold(b));
}

/** A name without what differs between camelCase, snake_case and the like. */
export function fold(name: string): string {
  return name.toLowerCase().replace(/(?!^)[-_./: ]/g, "");
}

function areClose(a: string, foldedA: string, b: string, foldedB: string): boolean {
  if (foldedA === foldedB) return true;
  if (Math.abs(foldedA.length - foldedB.length) > 1) return false;
  const [restA, restB] = differingParts(foldedA, foldedB);
  const isSwap = restA.length === 2 && restB === `${restA[1]}${restA[0]}`;
  if (!isSwap && (restA.length > 1 || restB.length > 1)) return false;
  // Numbers tell versions and variants apart.
  if (/[^a-z]/.test(restA + restB)) return false;
  if (isSwap || restA + restB === "s") return true;
  // With another first letter, it is another word: `sync` and `async`, `count` and `mount`.
  const [wordsOfA, wordsOfB] = [wordsOf(a), wordsOf(b)];
  const wordOfA = wordsOfA.find((word) => !wordsOfB.includes(word)) ?? "";
  const wordOfB = wordsOfB.find((word) => !wordsOfA.includes(word)) ?? "";
  return (
    wordOfA[0] === wordOfB[0] && Math.max(wordOfA.length, wordOfB.length) >= MIN_MISSPELLED_WORD
  );
}

/** What is left of each without their common start and end. */
function differingParts(a: string, b: string): [string, string] {
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  while (head < shorter && a[head] === b[head]) head++;
  let tail = 0;
  while (head + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [a.slice(head, a.length - tail), b.slice(head, b.length - tail)];
}

function wordsOf(name: string): string[] {
  return name.split(/[-_./: ]|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
}
