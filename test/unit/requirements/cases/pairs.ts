import { bookmarks, edit } from "../../lint/bookmarks.js";
import { breaking } from "./breaking.js";
import { compatible, unconditional, undecidable } from "./compatible.js";
import { documents } from "./documents.js";
import rewordings from "./rewordings.json" with { type: "json" };

export function applyEdits([find, replacement, ...rest], text = bookmarks) {
  return typeof find === "string" ? applyEdits(rest, edit(text, find, replacement)) : text;
}

const plain = bookmarks.replaceAll("**", "");

/** The cases as whole documents. test/stored/format-1-spec-digests.jsonl knows them by name. */
export const allPairs = [
  ...[...breaking, ...compatible, ...unconditional, ...undecidable].map(([name, ...edits]) => ({
    name,
    old: bookmarks,
    now: applyEdits(edits),
  })),
  ...documents.map(([name, , old, now]) => ({ name, old, now })),
  ...rewordings.flatMap(({ old, same, different }, set) =>
    [...same, ...different].map((now, index) => ({
      name: `rewording ${set}.${index}`,
      old: plain,
      now: edit(plain, old, now),
    })),
  ),
];
