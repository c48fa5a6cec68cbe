import { digestOf } from "../../../base/digest.js";
import { groupBy } from "../../../base/group-by.js";
import { type Acceptable, fileOf } from "../../../compare/accepted.js";
import type { Format1Requirement as Requirement } from "./prose.js";

/** Requirements with the wordings by which a digest knew them. */
interface Group {
  members: Requirement[];
  wordings: string[];
}

/** Of a group up to this size, every subset is tried. */
const MAX_SUBSET_SOURCE = 7;
/** How far from the rest of a split sentence its other part could be. */
const REACH = 8;
/** The search for one section ends after this many digests, so that a stale entry stays cheap. */
const MAX_TRIES = 400_000;
const NONE: Group = { members: [], wordings: [] };

/** Those of `requirements` whose wording `others` lack, or have fewer of. */
export function changedAmong(requirements: Requirement[], others: Requirement[]): Requirement[] {
  const keyOf = ({ wording, section, parent }: Requirement) =>
    `${wording}\n${section.title}\n${parent?.wording}`;
  const [here, there] = [requirements, others].map((side) =>
    groupBy(side, ({ wording }) => wording),
  );
  const places = new Set(others.map(keyOf));
  return requirements.filter((each) => {
    const isLacking =
      (here?.get(each.wording)?.length ?? 0) > (there?.get(each.wording)?.length ?? 0);
    return isLacking && !places.has(keyOf(each));
  });
}

/**
 * Format 1 hashed the wordings of a finding's old and new requirements. Gives the requirements of
 * each entry, by trying the groups that a finding could have.
 */
export function findAccepted<Entry extends Acceptable>(
  entries: readonly Entry[],
  old: Requirement[],
  now: Requirement[],
): Map<Entry, Requirement[]> {
  const found = new Map<Entry, Requirement[]>();
  for (const group of groupBy(entries, ({ rule, place }) => `${rule} ${place}`).values()) {
    const wanted = groupBy(group, ({ change }) => change);
    let tries = 0;
    for (const [before, after] of candidatesFor(group[0], old, now)) {
      const digest = digestOf(JSON.stringify([before.wordings, after.wordings]));
      for (const entry of wanted.get(digest) ?? [])
        found.set(entry, [...before.members, ...after.members]);
      wanted.delete(digest);
      if (wanted.size === 0 || ++tries > MAX_TRIES) break;
    }
  }
  return found;
}

function* candidatesFor(
  entry: Acceptable,
  old: Requirement[],
  now: Requirement[],
): Generator<[Group, Group]> {
  const { rule, place } = entry;
  const section = place.slice(fileOf(entry).length + 1);
  const isHere = (each: Requirement) => each.section.title === section;
  const [gone, fresh] = [changedAmong(old, now), changedAmong(now, old)];
  if (rule !== "requirement-changed") {
    const [all, changed] = rule === "requirement-added" ? [now, fresh] : [old, gone];
    for (const group of [...groupsOf(changed.filter(isHere)), ...groupsOf(all.filter(isHere))]) {
      yield all === now ? [NONE, group] : [group, NONE];
    }
    return;
  }
  const bySize = groupBy(groupsOf(gone), ({ members }) => members.length);
  for (const after of groupsOf(fresh.filter(isHere))) {
    for (const before of bySize.get(after.members.length) ?? []) yield [before, after];
  }
  // A requirement that moved has the same wording on both sides.
  const twins = groupBy(old, ({ wording }) => wording);
  for (const after of groupsOf(now.filter((each) => isHere(each) && twins.has(each.wording)))) {
    yield [
      { ...after, members: after.wordings.flatMap((wording) => twins.get(wording) ?? []) },
      after,
    ];
  }
  const alone = (side: Requirement[]) => side.map((each) => groupOf([each]));
  const joinsHere = [...joinsOf(fresh, now)].filter(({ members }) => members.some(isHere));
  const [freshHere, allHere] = [alone(fresh.filter(isHere)), alone(now.filter(isHere))];
  const rounds = [
    [alone(old), allHere],
    [alone(gone), joinsHere],
    [joinsOf(gone, old), freshHere],
    [joinsOf(gone, old), joinsHere],
  ] as const;
  for (const [befores, afters] of rounds) {
    for (const before of befores) for (const after of afters) yield [before, after];
  }
}

function groupOf(members: Requirement[]): Group {
  return { members, wordings: members.map(({ wording }) => wording).sort() };
}

/** Each requirement alone, then with others of its sentence, list, passage or section. */
function* groupsOf(requirements: Requirement[]): Generator<Group> {
  for (const each of requirements) yield groupOf([each]);
  for (const unit of ["sentence", "leadIn", "passage", "section"] as const) {
    for (const [key, members] of groupBy(requirements, (each) => each[unit])) {
      if (!key || members.length === 1) continue;
      const byLevel = [...groupBy(members, ({ level }) => level).values()];
      const items = members.filter(({ leadIn }) => leadIn);
      const butOne =
        members.length > 40 ? [] : members.map((one) => members.filter((each) => each !== one));
      const parts =
        members.length <= MAX_SUBSET_SOURCE && unit !== "section"
          ? subsetsOf(members)
          : [members, items, ...byLevel, ...butOne];
      for (const part of parts) if (part.length > 1) yield groupOf(part);
    }
  }
}

/** The parts of a sentence that was split or merged counted as one, with their wordings joined. */
function* joinsOf(changed: Requirement[], all: Requirement[]): Generator<Group> {
  const isChanged = new Set(changed);
  for (const [position, main] of all.entries()) {
    const near = all
      .slice(Math.max(0, position - REACH), position + REACH + 1)
      .filter((each) => each !== main && each.level === main.level && isChanged.has(each));
    const subsets =
      near.length <= MAX_SUBSET_SOURCE
        ? subsetsOf(near)
        : near.flatMap((a, at) => [[a], ...near.slice(at + 1).map((b) => [a, b])]);
    for (const parts of subsets.filter(({ length }) => length > 0)) {
      const members = [main, ...parts];
      yield { members, wordings: [members.map(({ wording }) => wording).join("\n")] };
    }
  }
}

function subsetsOf<Item>(items: Item[]): Item[][] {
  return Array.from({ length: 2 ** items.length }, (_, bits) =>
    items.filter((_, at) => bits & (1 << at)),
  );
}
