import { ifReadable } from "../../base/errors.js";
import type { Rewordings } from "../../compare/requirements/match.js";
import type { Edition } from "../../project/editions.js";

/** The old and new text of each row whose id both editions have. Lint reports an unreadable file. */
export async function readRewordings(old: Edition, now: Edition): Promise<Rewordings> {
  const sources = [old, now].flatMap((edition) => ifReadable(edition.openChecks));
  if (sources.length < 2 || sources[0]?.text === sources[1]?.text) return [];
  const { readChecksFile } = await import("../../verify/file/read.js");
  const [before = [], after = []] = sources.map((source) =>
    ifReadable(() => readChecksFile(source).rows).flat(),
  );
  const texts = new Map(after.map(({ id, text }) => [id, text]));
  return before.flatMap(({ id, text }) => {
    const newText = texts.get(id);
    return newText === undefined || newText === text ? [] : [[text, newText] as const];
  });
}
