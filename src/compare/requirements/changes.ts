import { append } from "../../base/group-by.js";
import { strongest } from "../../extension/prose/keywords.js";
import { compareWording, compareWords } from "../../extension/prose/wording.js";
import { areSameWords, type Word } from "../../extension/prose/words.js";
import { scopeOf } from "../../extension/requirements/mentions.js";
import { quoteStatement, type Statement } from "../../extension/requirements/statement.js";
import type { Severity } from "../../report/finding.js";
import { followsRenumbering } from "./cited-numbers.js";
import { copyFinder } from "./copies.js";
import type { SpecEdition } from "./edition.js";
import { appliesWherever, describeOtherLimit } from "./headings.js";
import { isBinding, pathOf, type Rewordings, StatementMatching } from "./match.js";
import { Novelty } from "./novelty.js";
import { findRenames, type Rename, underNewTerms } from "./renames.js";
import { pairSimilar } from "./similar.js";
import { StatementWords, wordsMissingFrom } from "./statement-words.js";

/** A statement that was removed, added or edited. */
export interface Change {
  old?: Statement;
  now?: Statement;
  severity: Severity;
  /** The new thing to which it is limited, so that it binds no older peer. */
  topic?: string;
  /** The new thing to which an added MUST is not limited, but could be. */
  nearFeature?: string;
  /** What changed, where the words stayed. `cause` is shared by all changes of that edit. */
  shift?: { how: string; cause: object };
}

export interface SpecChanges {
  changes: Change[];
  renames: Rename[];
  /** For each old statement that is still there, edited or not, the new one. */
  successors: ReadonlyMap<Statement, Statement>;
  /** What went or came, and is no change because another sentence says it too. */
  repeats: Record<"old" | "now", Statement[]>;
  words: StatementWords;
  /** Whether edited requirements could have been paired in another way. */
  isInDoubt: boolean;
}

const SEVERITY = { must: "error", should: "warning", may: "info" } as const;
const LISTED_FIELD = /^`([^`]+)`:? \(([^()]*)\)/;
const JSON_TYPE = /\b(?:string|number|integer|boolean|object|array)\b/g;
/** Words that take their meaning from the section that they are in. */
const POINTS_AT_SECTION =
  /\b(?:this|these|such)\b|\bthe (?:request|notification|result|response|method|call|field|error|setting)\b/i;

export function findChanges(
  old: SpecEdition,
  now: SpecEdition,
  schemaIsCompared: boolean,
  rewordings: Rewordings = [],
): SpecChanges {
  const [before, after] = schemaIsCompared
    ? [withoutSchemaRows(old, now), withoutSchemaRows(now, old)]
    : [old.statements, now.statements];
  const copiesOf = copyFinder(old.files, now.files);
  // What is left only in a copy of its file is gone.
  const canBecome = (from: Statement, to: Statement) => !copiesOf(from.file).includes(to.file);
  const matching = new StatementMatching(before, after, canBecome);
  let words = new StatementWords();
  matching.pairIdentical();
  matching.pairSameWords(words);
  const renames = findRenames(matching, old, now, words);
  if (renames.length > 0) {
    words = underNewTerms(renames, old);
    matching.pairSameWords(words);
  }
  const { successors } = matching;
  const unedited = new Set(successors.keys());
  const [gone, fresh] = [matching.removed.filter(isBinding), matching.added.filter(isBinding)];
  matching.pairReworded(rewordings);
  pairSimilar(matching, words);
  const choices = gone.length * fresh.length;
  const isInDoubt =
    choices > 1 || (choices === 1 && successors.get(gone[0] as Statement) !== fresh[0]);

  let known: Novelty | undefined;
  const novelty = () => (known ??= new Novelty(old, now));
  const changes: Change[] = [];
  const lastInSequence = new Map<object, Statement>();
  for (const statement of before) {
    const successor = successors.get(statement);
    if (!successor) continue;
    const shift =
      findReordering(statement, successor, lastInSequence) ??
      findMove(statement, successor, old, now);
    const edit = unedited.has(statement)
      ? undefined
      : judgeEdit(statement, successor, words, novelty);
    const pair = { old: statement, now: successor };
    const isRenumbered = edit && followsRenumbering(statement, successor);
    if (edit && !isRenumbered) changes.push({ ...pair, ...edit });
    else if (shift) changes.push({ ...pair, severity: severityOf(statement), shift });
    else if (edit) changes.push({ ...pair, severity: "info" });
  }
  const removed = new Set(withoutRepeats(matching.removed, successors.values(), canBecome));
  const added = new Set(withoutRepeats(matching.added, before));
  for (const statement of removed)
    changes.push({ old: statement, severity: severityOf(statement) });
  for (const statement of added) {
    const topic = novelty().topicOf(statement);
    if (topic && !statement.keyword) continue;
    const severity = topic ? "info" : severityOf(statement);
    const nearFeature = severity === "error" ? novelty().featureNear(statement) : undefined;
    changes.push({ now: statement, severity, topic, nearFeature });
  }
  const repeats = {
    old: matching.removed.filter((each) => !removed.has(each)),
    now: matching.added.filter((each) => !added.has(each)),
  };
  return { changes, renames, successors, repeats, words, isInDoubt };
}

function severityOf(...statements: Statement[]): Severity {
  const keyword = strongest(statements.flatMap((each) => each.keyword ?? []));
  return keyword ? SEVERITY[keyword.level] : "warning";
}

function judgeEdit(
  old: Statement,
  now: Statement,
  words: StatementWords,
  novelty: () => Novelty,
): Pick<Change, "severity" | "topic"> | undefined {
  const [before, after] = [words.all(old), words.all(now)];
  if (old.kind === "code" && wordsMissingFrom(before, after).length === 0) {
    if (areSameWords(before, withoutOptionalMembers(after, before))) return undefined;
    const gained = wordsMissingFrom(after, before).find(({ text }) => /\w/.test(text));
    const topic = gained && novelty().newNameIn(gained.text);
    if (topic) return { severity: "info", topic };
  }
  if (hasOtherCell("type", old, now) || hasOtherCell("requiredFor", old, now))
    return { severity: "error" };
  // The row of an optional field defines it, and is more than a permission.
  const isProse = ({ keyword, row }: Statement) =>
    !keyword || (row?.isField && keyword.level === "may");
  if (!isProse(old) || !isProse(now)) return { severity: severityOf(old, now) };
  const difference = compareWords(before, after);
  if (difference === "same") return undefined;
  return { severity: difference === "value" ? "error" : "warning" };
}

export function hasOtherCell(
  cell: "type" | "requiredFor",
  old: Statement,
  now: Statement,
): boolean {
  if (cell === "type" && !old.row) return losesListedType(old, now);
  const [before, after] = [old.row?.[cell], now.row?.[cell]];
  return Boolean(before && after && compareWording(before, after) !== "same");
}

/** A list defines a field as "`size` (optional, integer): …", where a table has a column. */
function losesListedType(old: Statement, now: Statement): boolean {
  const [before, after] = [old, now].map(({ text }) => LISTED_FIELD.exec(text));
  if (!before || !after || before[1] !== after[1]) return false;
  const typesIn = (details = ""): string[] => details.match(JSON_TYPE) ?? [];
  return typesIn(before[2]).some((type) => !typesIn(after[2]).includes(type));
}

/** Leaves out each `name?: type` whose name `known` lacks, in a type that is written without a name. */
function withoutOptionalMembers(words: readonly Word[], known: readonly Word[]): Word[] {
  const names = new Set(known.map(({ text }) => text));
  const startsMember = (at: number) => /^[?:]$/.test(words[at + 1]?.text ?? "");
  const kept: Word[] = [];
  let depth: number | undefined;
  words.forEach((word, at) => {
    if (depth === 0 && (word.text === "}" || (/\w/.test(word.text) && startsMember(at))))
      depth = undefined;
    if (depth === undefined && words[at + 1]?.text === "?" && !names.has(word.text)) depth = 0;
    if (depth === undefined) kept.push(word);
    else depth += Number(word.text === "{") - Number(word.text === "}");
  });
  return kept;
}

/** Of a generated table, only the keywords in the description of a field that stays are the spec's. */
function withoutSchemaRows({ statements }: SpecEdition, other: SpecEdition): Statement[] {
  const staying = new Set(other.statements.map(({ generatedFor }) => generatedFor));
  return statements.filter(
    ({ generatedFor, kind, keyword }) =>
      !generatedFor || (kind !== "row" && keyword && staying.has(generatedFor)),
  );
}

/** Leaves out what one of `others` says too, about the same thing. */
function withoutRepeats(
  statements: Statement[],
  others: Iterable<Statement>,
  counts: (statement: Statement, other: Statement) => boolean = () => true,
): Statement[] {
  if (statements.length === 0) return [];
  const texts = new Set(statements.map(({ text }) => text));
  const twins = new Map<string, Statement[]>();
  for (const other of others) {
    if (!texts.has(other.text)) continue;
    const { section } = other;
    for (const place of ["anywhere", `in ${pathOf(section)}`, `about ${scopeOf(section) ?? ""}`]) {
      append(twins, `${place}\0${quoteStatement(other)}`, other);
    }
  }
  return statements.filter((statement) => {
    const { section, text, kind } = statement;
    const scope = scopeOf(section);
    const places = [`in ${pathOf(section)}`];
    if (scope) places.push(`about ${scope}`);
    if (kind !== "row" && !POINTS_AT_SECTION.test(text)) places.push(scope ? "about " : "anywhere");
    return !places.some((place) =>
      twins
        .get(`${place}\0${quoteStatement(statement)}`)
        ?.some((twin) => counts(statement, twin) && appliesWherever(twin.section, section)),
    );
  });
}

/** A heading is the condition of what stands under it, so the same words can bind something else. */
function findMove(
  old: Statement,
  now: Statement,
  oldEdition: SpecEdition,
  newEdition: SpecEdition,
): Change["shift"] {
  if (!old.keyword) return undefined;
  const how =
    describeOtherMethod(old, now, newEdition) ??
    describeOtherLimit(old, now, (revision) =>
      oldEdition.files.every(({ document }) => !document.text.includes(revision)),
    );
  return how ? { how, cause: now.section } : undefined;
}

function describeOtherMethod(
  old: Statement,
  now: Statement,
  edition: SpecEdition,
): string | undefined {
  if (pathOf(old.section) === pathOf(now.section)) return undefined;
  const [from, to] = [scopeOf(old.section), scopeOf(now.section)];
  if (!from || !to || from === to || !`${from}${to}`.includes("/")) return undefined;
  // A method that is gone is reported as such.
  if (!edition.mentions.has(from) || [from, to].some((name) => quoteStatement(old).includes(name)))
    return undefined;
  return `it is now about \`${to}\` instead of \`${from}\``;
}

function findReordering(
  old: Statement,
  now: Statement,
  last: Map<object, Statement>,
): Change["shift"] {
  if (!old.sequence || !now.sequence) return undefined;
  const previous = last.get(old.sequence);
  last.set(old.sequence, now);
  return previous?.sequence === now.sequence &&
    previous.start > now.start &&
    previous.passage === now.passage
    ? { how: "the order of its steps changed", cause: now.sequence }
    : undefined;
}
