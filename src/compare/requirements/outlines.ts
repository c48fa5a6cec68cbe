import { groupBy } from "../../base/group-by.js";
import { scopeOf } from "../../extension/requirements/mentions.js";
import type { Section } from "../../markdown/model.js";
import type { SpecEdition } from "./edition.js";
import { keyOfLimits } from "./headings.js";
import { pathOf } from "./match.js";

interface Placed {
  section: Section;
  start: number;
}

export interface Move {
  /** Undefined if it only changed places with something in its section. */
  from?: Section;
  /** Whether the headings above it now name another method, revision, transport or side, or none. */
  isUnderOtherCondition: boolean;
}

/** The sections of two editions. */
export class Outlines {
  readonly counterparts: ReadonlyMap<Section, Section>;

  constructor(old: SpecEdition, now: SpecEdition) {
    this.counterparts = pairSections(old, now);
  }

  /** The new ones among `pairs` that stand elsewhere. The pairs come in the old order. */
  findMoves<Item extends Placed>(pairs: Iterable<readonly [Item, Item]>): Map<Item, Move> {
    const moves = new Map<Item, Move>();
    let previous: readonly [Item, Item] | undefined;
    for (const pair of pairs) {
      const [{ section: from }, now] = pair;
      if (!this.isSamePlace(from, now.section)) {
        const isUnderOtherCondition = conditionOf(from) !== conditionOf(now.section);
        moves.set(now, { from, isUnderOtherCondition });
        continue;
      }
      const isInOneSection = previous?.[0].section === from && previous[1].section === now.section;
      if (previous && isInOneSection && previous[1].start > now.start) {
        moves.set(now, { isUnderOtherCondition: false });
      }
      previous = pair;
    }
    return moves;
  }

  /** A heading that was reworded has its own finding, and moves nothing. */
  private isSamePlace(old: Section | undefined, now: Section | undefined): boolean {
    if (!old || !now) return false;
    if (pathOf(old) === pathOf(now)) return true;
    return this.counterparts.get(old) === now && this.isSamePlace(old.parent, now.parent);
  }
}

function conditionOf(section: Section): string {
  return `${scopeOf(section)} ${keyOfLimits(section)}`;
}

/** For each old section, the new one with its titles, or else one with new titles in its place. */
function pairSections(old: SpecEdition, now: SpecEdition): Map<Section, Section> {
  const sectionsOf = ({ files }: SpecEdition) => files.flatMap(({ document }) => document.sections);
  const [before, after] = [sectionsOf(old), sectionsOf(now)];
  const waiting = groupBy(after.toReversed(), pathOf);
  const same = before.map((section) => waiting.get(pathOf(section))?.pop());
  const taken = new Set(same);
  const following = new Map(after.map((section, at) => [section, after[at + 1]]));
  const counterparts = new Map<Section, Section>();
  let previous: Section | undefined;
  before.forEach((section, at) => {
    const next = previous && following.get(previous);
    const counterpart = same[at] ?? (taken.has(next) ? undefined : next);
    if (!counterpart) return;
    counterparts.set(section, counterpart);
    taken.add(counterpart);
    previous = counterpart;
  });
  return counterparts;
}
