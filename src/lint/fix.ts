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
    const edits = check(text).flatMap(({ fix }) => fix ?? []);
    if (edits.length === 0) break;
    let edited = "";
    let copied = 0;
    for (const edit of edits.sort((a, b) => a.start - b.start)) {
      if (edit.start < copied) continue;
      edited += text.slice(copied, edit.start) + edit.text;
      copied = edit.end;
      fixed++;
    }
    text = edited + text.slice(copied);
  }
  return { path, before, after: text, fixed };
}
