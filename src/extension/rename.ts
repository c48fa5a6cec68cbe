import { applyTextEdits, type TextEdit } from "../base/text-edits.js";

/** One character of an identifier, as it is written. */
const WRITTEN_CHARACTER = /~1|\\*./gu;

export function renameIdentifier(text: string, from: string, to: string): string {
  return applyTextEdits(text, findRenames(text, from, to));
}

/** The edits that replace the identifier `from` by `to` wherever it stands as a whole token. */
export function findRenames(text: string, from: string, to: string): TextEdit[] {
  // Also as a regular expression, a JSON pointer or Markdown would escape it.
  const spelled = from.replace(/[^A-Za-z0-9]/gu, (mark) =>
    mark === "/"
      ? String.raw`(?:\\?/|~1)`
      : String.raw`\\{0,2}[\u{${mark.codePointAt(0)?.toString(16)}}]`,
  );
  const before = String.raw`(?:(?<=\\[nrt]|~1)|(?<![\p{L}\p{N}][.-]*|@))`;
  const after = String.raw`(?!(?:\\*[._-])*[\p{L}\p{N}])`;
  // An address on the web stays, because nothing is known to be at the renamed one.
  const token = new RegExp(
    String.raw`(https?://[^\s"'<>)\]\x60]*)|(?=${spelled})${before}${spelled}${after}`,
    "gu",
  );
  return [...text.matchAll(token)].flatMap(({ 0: written, 1: address, index }) =>
    address
      ? []
      : { start: index, end: index + written.length, text: escapeLike(written, from, to) },
  );
}

/** `to`, with the escapes that `from` has in `written`. */
function escapeLike(written: string, from: string, to: string): string {
  const spellings = written.match(WRITTEN_CHARACTER) ?? [];
  const old = [...from];
  return [...to]
    .map((character, index) => {
      const model = old[index] === character ? index : old.lastIndexOf(character);
      return spellings[model] ?? character;
    })
    .join("");
}
