import { diffArrays } from "diff";

export interface DiffRun {
  kind: "same" | "removed" | "added";
  text: string;
}

/**
 * A word or one other character, with the white space before it. The range holds the alphabets that
 * put spaces between words; Unicode's classes would take milliseconds to compile.
 */
const TOKEN = /\s*(?:(?:-(?=\d))?(?:[\w\u00C0-\u1FFF]|\b[-./'](?=\w))+|\S)/gu;

/** Limits in steps, unlike one in time, give the same report on every machine. */
const MAX_TEXT_LENGTH = 100_000;
const MAX_EDITS = 300;
/** With less than this in common, the marks are harder to read than the two texts. */
const MIN_SHARE_IN_COMMON = 0.3;
const CONTEXT_LENGTH = 60;
const MAX_RUN_LENGTH = 500;

/** The edit from `old` to `now`, with long runs shortened. Undefined where that would not help. */
export function diffWords(old: string, now: string): DiffRun[] | undefined {
  if (Math.max(old.length, now.length) > MAX_TEXT_LENGTH) return undefined;
  const [before, after] = [tokenize(old), tokenize(now)];
  const words = (tokens: string[]) => tokens.map((token) => token.trimStart());
  const changes = diffArrays(words(before), words(after), { maxEditLength: MAX_EDITS });
  if (!changes?.some(({ added, removed }) => added || removed)) return undefined;

  let [inOld, inNew, common] = [0, 0, 0];
  const runs = changes.map(({ added, removed, count }): DiffRun => {
    const tokens = removed ? before.slice(inOld, inOld + count) : after.slice(inNew, inNew + count);
    if (!added) inOld += count;
    if (!removed) inNew += count;
    if (!added && !removed) common += count;
    return { kind: added ? "added" : removed ? "removed" : "same", text: tokens.join("") };
  });
  if (common < MIN_SHARE_IN_COMMON * Math.min(before.length, after.length)) return undefined;
  return runs.map((run, index) => ({
    ...run,
    text: shorten(run, runs[index - 1], index === runs.length - 1),
  }));
}

function tokenize(text: string): string[] {
  return text.replace(/\r\n?/g, "\n").replaceAll("\t", "  ").trim().match(TOKEN) ?? [];
}

function shorten({ kind, text }: DiffRun, previous: DiffRun | undefined, isLast: boolean): string {
  if (kind !== "same") {
    // A replacement follows what it replaces at once, unless that ran over several lines.
    const follows = previous?.kind === "removed" && !previous.text.trimStart().includes("\n");
    return cut(follows ? text.trimStart() : text, MAX_RUN_LENGTH);
  }
  if (text.length <= 3 * CONTEXT_LENGTH) return text;
  const [head, tail] = [text.slice(0, CONTEXT_LENGTH), text.slice(-CONTEXT_LENGTH)];
  // Cut between lines if there are any, and otherwise between words.
  const start = /^.*\n/s.exec(head) ?? /^.* /s.exec(head) ?? /^.*[^\uD800-\uDBFF]/s.exec(head);
  const end = /\n.*/s.exec(tail) ?? / .*/s.exec(tail) ?? /[^\uDC00-\uDFFF].*/s.exec(tail);
  return `${(previous && start?.[0]) ?? ""}…${isLast ? "" : (end?.[0] ?? "")}`;
}

export function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "")}…` : text;
}

/** How a format writes each kind of run. It gets no line break, and no white space at the ends of an edit. */
export type Marks = Record<DiffRun["kind"], (text: string) => string>;

/** As `git diff --word-diff` writes them. */
export const PLAIN_MARKS: Marks = {
  same: (text) => text,
  removed: (text) => `[-${text}-]`,
  added: (text) => `{+${text}+}`,
};

/** One string for each line. A mark closes at the end of its line, and opens again on the next. */
export function markLines(runs: readonly DiffRun[], marks: Marks): string[] {
  const markPiece = (kind: DiffRun["kind"], piece: string) => {
    const content = piece.trim();
    if (!content) return " ".repeat(piece.length);
    const indent = piece.length - piece.trimStart().length;
    const rest = piece.length - indent - content.length;
    return `${" ".repeat(indent)}${marks[kind](content)}${" ".repeat(rest)}`;
  };
  return runs
    .map(({ kind, text }) =>
      text
        .replaceAll("\t", "  ")
        .split(/\r?\n/)
        .map((piece) => markPiece(kind, piece))
        .join("\n"),
    )
    .join("")
    .split("\n");
}
