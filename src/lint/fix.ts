import { applyTextEdits } from "../base/text-edits.js";
import type { SpecFinding } from "./check.js";
import { startsOf } from "./joined-files.js";

/** What `--fix` makes of one file. */
export interface Repair {
  path: string;
  before: string;
  after: string;
  /** How many findings it fixes. None for a file that only follows another. */
  fixed: number;
}

/** One repair can uncover another, as a fixed identifier does for the settings under it. */
const MAX_ROUNDS = 8;

export function repairText(
  path: string,
  before: string,
  check: (text: string) => SpecFinding[],
): Repair {
  const [repair] = repairFiles([{ file: path, text: before }], ([only]) => check(only?.text ?? ""));
  return repair as Repair;
}

/** One repair for each file of a spec. A finding counts for the file that it is reported in. */
export function repairFiles<File extends { file: string; text: string }>(
  before: readonly File[],
  check: (files: readonly File[]) => SpecFinding[],
): Repair[] {
  let files = before;
  const fixed: SpecFinding[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const chosen = withoutOverlaps(check(files));
    if (chosen.length === 0) break;
    fixed.push(...chosen);
    const edits = chosen.flatMap((each) => each.edits);
    const starts = startsOf(files);
    files = files.map((file, index) => {
      const shift = starts[index] ?? 0;
      const own = edits
        .map((edit) => ({ ...edit, start: edit.start - shift, end: edit.end - shift }))
        .filter(({ start, end }) => start >= 0 && end <= file.text.length);
      return { ...file, text: applyTextEdits(file.text, own) };
    });
  }
  return before.map(({ file, text }, index) => ({
    path: file,
    before: text,
    after: files[index]?.text ?? text,
    fixed: fixed.filter(({ finding }) => before.length === 1 || finding.file === file).length,
  }));
}

/** A finding is fixed in all of its places at once, so one that meets another waits a round. */
function withoutOverlaps(findings: SpecFinding[]): SpecFinding[] {
  const chosen = new Set(findings.filter(({ edits }) => edits.length > 0));
  const edits = [...chosen].flatMap((owner) => owner.edits.map((edit) => ({ ...edit, owner })));
  let previous: (typeof edits)[number] | undefined;
  for (const edit of edits.sort((a, b) => a.start - b.start)) {
    if (previous && edit.start < previous.end) chosen.delete(edit.owner);
    else if (chosen.has(edit.owner)) previous = edit;
  }
  return [...chosen];
}
