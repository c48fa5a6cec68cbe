import { splitWords } from "../../../base/casing.js";
import { groupBy } from "../../../base/group-by.js";
import { titleOf } from "../../../extension/document/header.js";
import type { Extension } from "../../../extension/extension.js";
import { maskCode, withBackticks } from "../../../extension/prose/blocks.js";
import { isKeywordPart } from "../../../extension/prose/keywords.js";
import { lineage } from "../../../extension/prose/sections.js";
import {
  type Requirement,
  requirementsAmong,
} from "../../../extension/requirements/requirements.js";
import type { SpecFile } from "../../../extension/spec.js";
import { LABEL_LEVEL } from "../../../markdown/model.js";

const FILLER =
  /^(?:[a-z]|an|the|be|is|if|any|all|each|it|its|their|them|this|that|these|of|to|in|on|for|with|as|by|and|or)$/;
const NUMBERING = /^[\d.]+\s/;
const SECTION_WORDS = 2;
const OBJECT_WORDS = 2;
const NAME_WORDS = 3;
const MAX_TOPIC_LENGTH = 19;

export function slugOf(name: string): string {
  return asciiWords(name).join("-");
}

/**
 * An id for each requirement: its section, its verb and the name that it concerns, as in
 * `polling-not-return-task-id`. One that is not unique gains a word that tells it apart.
 */
export function idsFor(
  requirements: readonly Requirement[],
  extension: Extension,
  taken: ReadonlySet<string>,
): Map<Requirement, string> {
  const ids = new Map<Requirement, string>();
  if (requirements.length === 0) return ids;
  const wanted = new Set(requirements);
  // Those that have a row already count as rivals, so that an id does not depend on the order of work.
  for (const rivals of groupBy(extension.specFiles.flatMap(draftsOf), ({ id }) => id).values()) {
    const counts = groupBy(
      rivals.flatMap(({ words }) => [...new Set(words)]),
      (word) => word,
    );
    const rarity = (word: string) => counts.get(word)?.length ?? 0;
    for (const { requirement, id, words } of rivals) {
      if (!wanted.has(requirement)) continue;
      const isShared = rivals.length > 1;
      const [own] = words
        .filter((word) => !`-${id}-`.includes(`-${word}-`))
        .filter((word) => (isShared ? rarity(word) < rivals.length : taken.has(id)))
        .sort((a, b) => rarity(a) - rarity(b));
      ids.set(requirement, own ? `${id}-${own}` : id);
    }
  }
  return ids;
}

interface Draft {
  requirement: Requirement;
  id: string;
  /** Those that could tell it from another, names first. */
  words: string[];
}

function draftsOf({ document, statements, requirements }: SpecFile): Draft[] {
  const titles = groupBy(document.sections, ({ title }) => title);
  const title = titleOf(document);
  return requirementsAmong(statements).flatMap(({ text, section, keyword }, index) => {
    if (keyword.level === "may") return [];
    const requirement = requirements[index] as Requirement;
    // A heading such as "Response" stands under several others, and tells nothing.
    const home = lineage(section).find(
      (each) => each.level !== LABEL_LEVEL && titles.get(each.title)?.length === 1,
    );
    const heading = home === title ? undefined : home?.heading;
    const at = maskCode(text).indexOf(keyword.term);
    const after = at < 0 ? text : text.slice(at + keyword.term.length);
    const [verb, ...rest] = [keyWordsOf(after), keyWordsOf(text)].find((each) => each.length) ?? [];
    const names = [...namesIn(after), ...namesIn(text)];
    const topic = heading ? topicOf(withBackticks(heading)) : [];
    const negation = keyword.term.includes("NOT") ? ["not"] : [];
    const object = names[0]?.split("-") ?? rest.slice(0, OBJECT_WORDS);
    const own = [verb ?? "requirement", ...object];
    const id = [...topic, ...negation, ...new Set(own)].join("-");
    return { requirement, id, words: [...names, ...keyWordsOf(text)] };
  });
}

function topicOf(heading: string): string[] {
  const name = namesIn(heading)[0]?.split("-").slice(-SECTION_WORDS);
  const words = name ?? keyWordsOf(heading.replace(NUMBERING, "")).slice(0, SECTION_WORDS);
  return words.join("-").length > MAX_TOPIC_LENGTH ? words.slice(0, 1) : words;
}

/** The end of each name in code: `io.example/tags/list` gives `tags-list`, and `a.taskId` `task-id`. */
function namesIn(text: string): string[] {
  return [...text.matchAll(/`([^`]+)`/g)].flatMap(([, code = ""]) => {
    if (code.includes(" ")) return [];
    const end =
      code
        .replace(/^.*\.[^/]*\//, "")
        .split(".")
        .at(-1) ?? "";
    return asciiWords(end).slice(-NAME_WORDS).join("-") || [];
  });
}

function keyWordsOf(text: string): string[] {
  return asciiWords(text).filter(
    (word) => !FILLER.test(word) && !isKeywordPart(word.toUpperCase()),
  );
}

/** Adds the id to `taken`, with a number if it is there already. */
export function claimId(wanted: string, taken: Set<string>): string {
  let id = wanted;
  for (let number = 2; taken.has(id); number++) id = `${wanted}-${number}`;
  taken.add(id);
  return id;
}

function asciiWords(text: string): string[] {
  return splitWords(text.normalize("NFKD").replace(/\p{M}/gu, "")).filter((word) =>
    /^[a-z0-9]+$/.test(word),
  );
}
