import { groupBy } from "../base/group-by.js";
import type { Source } from "../base/source.js";
import { findKeywords, isKeywordPart } from "../extension/prose/keywords.js";
import { splitPlainText } from "../extension/prose/sentences.js";
import { compareWords } from "../extension/prose/wording.js";
import { areSameWords, keyOfWords, type Word, wordsOf } from "../extension/prose/words.js";
import { isShapedLikeWireName } from "../extension/requirements/name-shape.js";
import { copyAt } from "../report/change-text.js";
import { defineMessages } from "../report/message.js";
import type { Schema } from "../schema/load/node.js";
import { type Draft, draftError } from "../schema/policy/finding.js";
import type { Reported } from "../schema/policy/reported.js";
import { type Both, both, opposite, type Root, SIDES } from "../schema/policy/site.js";
import { describePath } from "../schema/policy/wording.js";
import { listOf } from "../schema/values.js";
import { type ChangedPart, findChangedParts, mayDiffer, textsOf } from "./described-parts.js";

interface DescriptionSentence {
  text: string;
  words: Word[];
  key: string;
}

interface Rewording {
  part: ChangedPart;
  kind: keyof typeof SUMMARIES;
  sentences: Both<DescriptionSentence[]>;
}

const MAX_COMPARISONS = 2500;

const SUMMARIES = {
  value: "has another number, unit or negation. Old and new peers read the same value differently.",
  must: "has lost or changed a MUST, or raised a rule to one. Old and new peers follow different rules.",
  name: "no longer has a name that is now nowhere else. Old peers still send it or look for it.",
  added: "has a new MUST.",
  other: "has other words.",
};

const say = defineMessages({
  changed: ([path = "", ...others]: string[], { kind }: { kind: keyof typeof SUMMARIES }) => {
    const names = others.map((other) => `\`${other || "#"}\``);
    const seeAlso = names.length > 0 ? ` See also ${listOf(names, "and", 3)}.` : "";
    return {
      message: `The description of ${describePath(path)} ${SUMMARIES[kind]}${seeAlso}`,
      hint: (versionAdvice = "move to a new extension identifier") =>
        `Keep the meaning and add an optional field for the new one, or ${versionAdvice}. If peers need not change, record why with \`check --accept\`.`,
    };
  },
});

/** A description is often the only place that gives a unit or a rule, so it is held like a spec. */
export function compareDescriptions(
  schemas: Both<Schema>,
  { roots, changed, reported }: { roots: Root[]; changed: Root[]; reported: Reported },
  isPartOfSpec: boolean,
  newSpec: readonly Source[],
): Draft[] {
  const reader = new DescriptionReader(schemas, isPartOfSpec ? undefined : newSpec);
  const rewordings = findChangedParts(roots, mayDiffer(schemas.old, roots, changed)).flatMap(
    (part) => reader.compare(part),
  );
  for (const { part } of rewordings) {
    for (const side of SIDES) reported.add(side, part.nodes[side], "keyword description");
  }
  const copies = groupBy(rewordings, ({ kind, sentences }) => `${kind} ${keysOf(sentences)}`);
  // A schema's description often catches up with a rule that its spec has had all along.
  const isWarning = ({ kind }: Rewording) =>
    kind === "other" || (kind === "added" && !isPartOfSpec);
  // Errors are accepted one by one. Warnings are only read, so one for each definition is enough.
  const folded = groupBy(copies.values(), (group) =>
    isWarning(group[0]) ? `${group[0].kind} ${group[0].part.definition}` : group,
  );
  return [...folded.values()].map((groups) => {
    const draft = draftOf(groups[0][0], groups.flat());
    return isWarning(groups[0][0])
      ? {
          ...draft,
          severity: "warning",
          message: draft.message.withHint("Check that it still means the same."),
        }
      : draft;
  });
}

function draftOf({ part, kind, sentences }: Rewording, all: Rewording[]): Draft {
  const paths = [...new Set(all.map((each) => each.part.path))];
  const quote = both((side) => sentences[side].map(({ text }) => text).join(" ") || undefined);
  const [at = "", ...copies] = all.map((each) => `#${each.part.path}`).sort();
  const passages = both((side) => sentences[side].map(({ text }) => ({ at, text })));
  return draftError(
    "description-changed",
    () => ({
      kind: "description",
      old: passages.old,
      new: [...passages.new, ...copies.map((copy) => copyAt(copy, at))],
    }),
    {
      message: say.changed(paths, { kind }),
      place: part.node,
      keyword: "description",
      definition: part.definition,
      quotes: quote,
    },
  );
}

function keysOf(sentences: Both<DescriptionSentence[]>): string {
  const spell = ({ words }: DescriptionSentence) =>
    words.map(({ key, literal }) => literal ?? key).join(" ");
  return JSON.stringify(SIDES.map((side) => sentences[side].map(spell)));
}

class DescriptionReader {
  /** Generators copy a description to each place where its type is used. */
  private readonly sentences = new Map<string, DescriptionSentence>();
  private readonly prose: Partial<Both<string>> = {};

  private readonly keywords: Partial<Both<string>> = {};

  /** Without `newSpec`, the rest of the new edition is unknown, and no name counts as lost. */
  constructor(
    private readonly schemas: Both<Schema>,
    private readonly newSpec: readonly Source[] | undefined,
  ) {}

  compare(part: ChangedPart): Rewording[] {
    const written = both((side) => new Set(part.texts[side].flatMap(sentencesOfDescription)));
    // An edited description keeps most of its sentences, and those need not be read.
    const edited = both((side) =>
      [...written[side]]
        .filter((text) => !written[opposite(side)].has(text))
        .map((text) => this.read(text))
        .filter(({ words }) => words.length > 0),
    );
    const all = both((side) => edited[side].map(({ key }) => key).join(" "));
    const wordsIn = (sentences: DescriptionSentence[]) => sentences.flatMap(({ words }) => words);
    if (all.old === all.new && areSameWords(wordsIn(edited.old), wordsIn(edited.new))) return [];
    const byKey = both((side) => groupBy(edited[side], ({ key }) => key));
    const only = both((side) =>
      edited[side].filter(
        ({ key, words }) =>
          !byKey[opposite(side)].get(key)?.some((other) => areSameWords(words, other.words)),
      ),
    );

    const found: Rewording[] = [];
    for (const older of only.old.length * only.new.length > MAX_COMPARISONS ? [] : [...only.old]) {
      const newer = only.new.find(({ words }) => compareWords(older.words, words) === "value");
      if (!newer) continue;
      found.push({ part, kind: "value", sentences: { old: [older], new: [newer] } });
      only.old.splice(only.old.indexOf(older), 1);
      only.new.splice(only.new.indexOf(newer), 1);
    }

    // A sentence that came or went may have moved. One that gave way to another has been replaced.
    const isReplaced = (test: (sentence: DescriptionSentence) => boolean) =>
      SIDES.every((side) => only[side].some(test));
    const isMust = ({ text }: DescriptionSentence) => hasMust(text);
    const left = both((side) =>
      only[side].filter(
        (sentence) =>
          (isMust(sentence) && isReplaced(isMust)) ||
          !this.proseOf(opposite(side)).includes(sentence.text),
      ),
    );
    if (part.hasGrown && left.old.length === 0) return found;
    const musts = both((side) => left[side].filter(isMust));
    const rewording = (kind: Rewording["kind"], sentences: Both<DescriptionSentence[]>) => [
      ...found,
      { part, kind, sentences },
    ];
    if (musts.old.some((older) => !musts.new.some((newer) => haveSameMusts(older, newer)))) {
      return rewording("must", musts.new.length > 0 ? musts : { old: musts.old, new: left.new });
    }
    const raised = left.old.filter((older) => musts.new.some((newer) => isRaised(older, newer)));
    if (raised.length > 0) return rewording("must", { old: raised, new: musts.new });
    if (left.old.some(({ text }) => this.losesName(text))) return rewording("name", left);
    const added = musts.new.filter(
      (newer) => !musts.old.some((older) => haveSameMusts(older, newer)),
    );
    if (added.length > 0) return rewording("added", { old: [], new: added });
    const wasAndIs = SIDES.every((side) => written[side].size > 0);
    const isWorthTelling =
      musts.new.length > 0 || (wasAndIs && left.old.length + left.new.length > 0);
    return isWorthTelling ? rewording("other", left) : found;
  }

  /** A name that the old schema had outside its descriptions is judged with that part of it. */
  private losesName(sentence: string): boolean {
    const { newSpec } = this;
    if (!newSpec) return false;
    return (sentence.match(/`[^`]+`/g) ?? []).some((span) => {
      const name = span.slice(1, -1);
      // The quick test comes first. It also leaves nothing in the name that a pattern would read.
      if (!/^[\w./-]+$/.test(name) || !/^[a-z].*[A-Z/]/.test(name)) return false;
      const pattern = new RegExp(`(?<![\\w-])${name.replaceAll(".", "\\.")}(?![\\w-])`);
      const has = (text: string) => pattern.test(text);
      return !(
        has(this.proseOf("new")) ||
        newSpec.some(({ text }) => has(text)) ||
        !isShapedLikeWireName(name) ||
        SIDES.some((side) => has(this.withoutDescriptions(side)))
      );
    });
  }

  private withoutDescriptions(side: keyof Both<unknown>): string {
    this.keywords[side] ??= JSON.stringify(this.schemas[side].root.raw, (key, value) =>
      key === "description" && typeof value === "string" ? undefined : value,
    );
    return this.keywords[side];
  }

  private read(text: string): DescriptionSentence {
    const sentence = this.sentences.get(text) ?? readSentence(text);
    this.sentences.set(text, sentence);
    return sentence;
  }

  private proseOf(side: keyof Both<unknown>): string {
    this.prose[side] ??= plain(textsOf(this.schemas[side].described).join(" "));
    return this.prose[side];
  }
}

function sentencesOfDescription(description: string): string[] {
  return splitPlainText(description)
    .map((sentence) => plain(sentence).trim())
    .filter(Boolean);
}

/** On one line, and with what a doc comment's `{@link Target | label}` shows in its place. */
function plain(text: string): string {
  return text
    .replace(/\s{2,}|[^\S ]/g, " ")
    .replace(/\{@link(?:code|plain)? (?:[^\s|}]+[ |]+(?=[^ |}]))?([^}]*)\}/g, "$1");
}

function readSentence(text: string): DescriptionSentence {
  const words = wordsOf(text);
  return { text, words, key: keyOfWords(words) };
}

function hasMust(text: string): boolean {
  return findKeywords(text).some(({ level }) => level === "must");
}

/** A sentence may have a SHOULD or a MAY in another clause, which is free to change. */
function haveSameMusts(older: DescriptionSentence, newer: DescriptionSentence): boolean {
  const binding = ({ text }: DescriptionSentence) => {
    const clauses = text.split(/, (?:and|but) |; /);
    return wordsOf(
      clauses
        .map((clause) =>
          hasMust(clause) ? clause : clause.slice(0, findKeywords(clause)[0]?.start),
        )
        .join(" "),
    );
  };
  return areSameWords(binding(older), binding(newer));
}

function isRaised(older: DescriptionSentence, newer: DescriptionSentence): boolean {
  const withoutLevel = ({ words }: DescriptionSentence) =>
    words.filter(({ text }) => !isKeywordPart(text));
  const isWeaker = findKeywords(older.text).some(({ level }) => level !== "must");
  return isWeaker && areSameWords(withoutLevel(older), withoutLevel(newer));
}
