import { numberOf, SECTION_NUMBER } from "../../extension/document/section-numbers.js";
import { quoteStatement, type Statement } from "../../extension/requirements/statement.js";
import type { ListItem, Section } from "../../markdown/model.js";
import { spanAround } from "../../markdown/offset-map.js";
import type { FindingData, Place } from "../../report/finding.js";
import { defineMessages } from "../../report/message.js";
import { pathOf } from "./match.js";
import type { SpecLocation } from "./places.js";

const CITATION = new RegExp(
  String.raw`(?:(§|\bsection)|\b(?:step|item|rule|point))s?\s?(${SECTION_NUMBER}(?:(?:, | and | or | to |[-–])${SECTION_NUMBER})*)(?!\d)`,
  "gi",
);
const NUMBERS = new RegExp(SECTION_NUMBER, "g");
const ITEM_MARKER = /(\d+)[.)]\s+\W*$/;

const say = defineMessages({
  renumbered: (kind: "section" | "item", from: string, to: string | undefined) => ({
    message: `This text cites ${kind} ${from}, and what had that number now has ${to ?? "none"}.`,
    hint: "Check that it still points at the right place.",
  }),
});

/** The number of a section or an item is layout, unless a sentence that stayed as it was cites it. */
export function findShiftedCitations(
  successors: ReadonlyMap<Statement, Statement>,
  counterparts: ReadonlyMap<Section, Section>,
  placeOf: (location: SpecLocation) => Place,
): FindingData[] {
  const citations = [...successors].flatMap(([old, now]) =>
    old.text === now.text
      ? [...now.text.matchAll(CITATION)].map(([, isSection, numbers = ""]) => ({
          statement: now,
          kind: isSection ? ("section" as const) : ("item" as const),
          numbers: numbers.split(/[^\d.]+/),
        }))
      : [],
  );
  if (citations.length === 0) return [];
  const shifts = {
    section: shiftsAmong(counterparts, numberOf),
    item: shiftsAmong(successors, itemNumberFinder()),
  };
  return citations.flatMap(({ statement, kind, numbers }): FindingData | [] => {
    const number = numbers.find((each) => shifts[kind].has(each));
    if (number === undefined) return [];
    return {
      rule: "prose-changed",
      severity: "warning",
      message: say.renumbered(kind, number, shifts[kind].get(number)),
      ...placeOf(statement),
      quotes: { new: statement.text },
    };
  });
}

/** Whether the two differ only in the numbers by which they cite sections that have kept their titles. */
export function followsRenumbering(old: Statement, now: Statement): boolean {
  const withTitles = (statement: Statement) =>
    quoteStatement(statement).replace(CITATION, (citation, isSection) =>
      isSection ? citation.replace(NUMBERS, (number) => titleOf(number, statement)) : citation,
    );
  return old.text !== now.text && withTitles(old) === withTitles(now);
}

function titleOf(number: string, { file }: Statement): string {
  const section = file.document.sections.find((each) => numberOf(each) === number);
  return section ? pathOf(section) : number;
}

/** From each number that something has lost to the one that it has now. */
function shiftsAmong<Item>(
  pairs: ReadonlyMap<Item, Item>,
  read: (item: Item) => string | undefined,
): Map<string | undefined, string | undefined> {
  const numbers = [...pairs].map(([old, now]) => [read(old), read(now)] as const);
  return new Map(numbers.filter(([from, to]) => from !== to));
}

/** A reader sees a list count on from its first number, whatever the others are in the source. */
function itemNumberFinder(): (statement: Statement) => string | undefined {
  const numbers = new Map<ListItem, string>();
  return ({ file: { document }, start }) => {
    const item = spanAround(document.prose, start)?.item;
    if (!item?.list.ordered) return undefined;
    if (!numbers.has(item)) {
      const { items } = item.list;
      const offset = items[0]?.prose[0]?.start ?? 0;
      const first = ITEM_MARKER.exec(document.text.slice(Math.max(0, offset - 20), offset))?.[1];
      for (const [at, each] of items.entries()) numbers.set(each, String(Number(first ?? 1) + at));
    }
    return numbers.get(item);
  };
}
