import { groupBy } from "../../base/group-by.js";
import { locateIn, type Position } from "../../base/positions.js";
import type { Statement } from "../../extension/requirements/statement.js";
import type { SpecFile } from "../../extension/spec.js";
import { countWhile } from "../../markdown/offset-map.js";
import type { Place } from "../../report/finding.js";
import type { SpecChanges } from "./changes.js";
import { counterpartFinder } from "./copies.js";
import type { SpecEdition } from "./edition.js";
import { pathOf } from "./match.js";

export type SpecLocation = Pick<Statement, "file" | "offset" | "section">;

/** Gives the place of anything in either spec. What is gone is placed where it was, in the new one. */
export function placeFinder(
  successors: SpecChanges["successors"],
  old: SpecEdition,
  now: SpecEdition,
) {
  const locators = new Map<SpecFile, (offset: number) => Position>();
  const survivors = groupBy(
    old.statements.filter((each) => successors.has(each)),
    ({ file }) => file,
  );
  const headings = new Map(
    now.files.flatMap((file) =>
      file.document.sections.map((section) => [`${file.name}${pathOf(section)}`, section.start]),
    ),
  );
  const counterpartOf = counterpartFinder(old.files, now.files);

  const whereItWas = (location: SpecLocation): Omit<SpecLocation, "section"> => {
    const file = counterpartOf(location.file);
    if (!file) return location;
    const kept = survivors.get(location.file) ?? [];
    const index = countWhile(kept, ({ start }) => start <= location.offset);
    const [before, after] = [kept[index - 1], kept[index]].map((each) => {
      const successor = each && successors.get(each);
      return successor?.file === file
        ? {
            offset: successor.start,
            isNear: each?.section === location.section,
            isSame: (each?.end ?? 0) > location.offset,
          }
        : undefined;
    });
    const near = before?.isSame ? before : [after, before].find((each) => each?.isNear);
    return {
      file,
      offset:
        near?.offset ??
        headings.get(file.name + pathOf(location.section)) ??
        (after ?? before)?.offset ??
        0,
    };
  };

  const isNew = new Set(now.files);
  return (location: SpecLocation): Required<Omit<Place, "section">> & Place => {
    const { file, offset } = isNew.has(location.file) ? location : whereItWas(location);
    const locate = locators.get(file) ?? locateIn(file.document.text);
    locators.set(file, locate);
    return {
      file: file.name,
      ...locate(offset),
      ...(location.section.title && { section: location.section.title }),
    };
  };
}
