import type { Source } from "../../base/source.js";
import { plainWordsOf } from "../../extension/prose/blocks.js";
import { mentionsIn, namesIn } from "../../extension/requirements/mentions.js";
import { SpecFile } from "../../extension/spec.js";
import { LABEL_LEVEL } from "../../markdown/model.js";
import {
  type ChangeText,
  type Excerpt,
  isPassage,
  NAMES,
  type TitledSection,
} from "../../report/change-text.js";

/** The titles under which version 0.2.0 read only sentences with a keyword. Stored digests hang on them. */
const DISCUSSION =
  /rationale|alternatives|motivation|change ?log|(?:^[^a-z]*|(?:revision|version|document|change|draft|design|and) )history|prior art|related work|open (?:questions|issues)|future|migrat|changes (?:from|since)/i;
const INFORMATIVE =
  /^(?:[\d.]+\s+)?(?:abstract|(?:table of )?contents|acknowledge?ments?|(?:\w+ )?references|see also|learn more|next steps|reference implementations?|faq|(?:\w+ ){0,2}examples?(?:\W.*)?)$|non-?normative|\(informative\)/i;

const MAX_CHOICES = 8;

const POINTS_AT_SECTION =
  /\b(?:this|these|such)\b|\bthe (?:request|notification|result|response|method|call|field|error|setting)\b/i;

/** The change as version 0.2.0 saw it. It is the same object if that saw all of it. */
export function withoutUnreadText(text: ChangeText): ChangeText {
  const isUnread = (excerpt: Excerpt) => {
    const sections = (isPassage(excerpt) && excerpt.readSections?.()) || [];
    return sections.length > 0 && sections.every(wasSkipped);
  };
  if (!text.old.some(isUnread) && !text.new.some(isUnread)) return text;
  const read = (excerpts: Excerpt[]) => excerpts.filter((each) => !isUnread(each));
  return { ...text, old: read(text.old), new: read(text.new) };
}

/** What else version 0.2.0 may have seen of the change. That hangs on the rest of the new spec. */
export function otherReadingsOf(whole: ChangeText): ChangeText[] {
  const { sources } = whole;
  if (!sources?.old || !sources.new) return [];
  const survivors = survivorsBySources.get(sources) ?? findSurvivors(sources.old, sources.new);
  survivorsBySources.set(sources, survivors);
  const text = withoutUnreadText(whole);
  const passages = text.old.filter(isPassage);
  const quoted = new Set(passages.flatMap((each) => namesIn(each.text)));
  const names = new Set([
    ...passages.filter(({ at }) => at === NAMES).map((each) => each.text),
    ...survivors.names.filter((name) => quoted.has(name)),
  ]);
  const lost = [...names].sort().map((name) => ({ at: NAMES, text: name }));
  const statements = passages.filter(({ at }) => at !== NAMES);
  const repeated = statements.filter((each) => each.readSections && survivors.texts.has(each.text));
  return choicesOf(repeated).map((copies) => ({
    ...text,
    old: [...statements.filter((each) => !copies.includes(each)), ...lost],
  }));
}

/** Version 0.2.0 took only some repeated sentences for copies, and the digest tells which. */
function choicesOf<Item>(items: readonly Item[]): Item[][] {
  if (items.length > MAX_CHOICES) return [[], [...items]];
  return items.reduce<Item[][]>(
    (all, item) => all.flatMap((each) => [each, [...each, item]]),
    [[]],
  );
}

interface Survivors {
  /** Left only under a title that version 0.2.0 took for discussion. It counted them as lost. */
  names: string[];
  /** The sentences of the new spec that could stand in for a copy under any heading. */
  texts: Set<string>;
}

const survivorsBySources = new WeakMap<object, Survivors>();

function findSurvivors(old: Source, now: Source): Survivors {
  const { document, statements } = new SpecFile(now);
  const left = mentionsIn(document.sections.filter(wasDiscussion));
  const kept = mentionsIn(document.sections.filter((section) => !wasDiscussion(section)));
  const names = new SpecFile(old).wireNames
    .filter(({ name, section }) => left.has(name) && !kept.has(name) && !wasSkipped(section))
    .map(({ name }) => name);
  const general = statements.filter(
    ({ kind, text }) => kind !== "row" && !POINTS_AT_SECTION.test(text),
  );
  return { names, texts: new Set(general.map(({ text }) => text)) };
}

function wasDiscussion(section: TitledSection): boolean {
  return isUnder(section, ({ title }) => DISCUSSION.test(plainWordsOf(title)));
}

function wasSkipped(section: TitledSection): boolean {
  const isInformative = ({ title, level }: TitledSection) =>
    INFORMATIVE.test(title) && !(level === LABEL_LEVEL && /\bexamples?\b/i.test(title));
  return wasDiscussion(section) || isUnder(section, isInformative);
}

function isUnder(
  section: TitledSection | undefined,
  test: (section: TitledSection) => boolean,
): boolean {
  return (
    section !== undefined && section.level > 1 && (test(section) || isUnder(section.parent, test))
  );
}
