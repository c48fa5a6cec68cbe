import { applyTextEdits } from "../base/text-edits.js";
import type { Located } from "./check.js";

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
  check: (text: string) => Located[],
): Repair {
  let text = before;
  let fixed = 0;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const chosen = withoutOverlaps(check(text));
    if (chosen.length === 0) break;
    fixed += chosen.length;
    text = applyTextEdits(
      text,
      chosen.flatMap(({ edits }) => edits),
    );
  }
  return { path, before, after: text, fixed };
}

/** A finding is fixed in all of its places at once, so one that meets another waits a round. */
function withoutOverlaps(findings: Located[]): Located[] {
  const chosen = new Set(findings.filter(({ edits }) => edits.length > 0));
  const edits = [...chosen].flatMap((owner) => owner.edits.map((edit) => ({ ...edit, owner })));
  let previous: (typeof edits)[number] | undefined;
  for (const edit of edits.sort((a, b) => a.start - b.start)) {
    if (previous && edit.start < previous.end) chosen.delete(edit.owner);
    else if (chosen.has(edit.owner)) previous = edit;
  }
  return [...chosen];
}
