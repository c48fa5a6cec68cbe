import { locateIn } from "../../base/positions.js";
import { type Extension, sourcesOf } from "../../extension/extension.js";

/** A warning for each `TODO(author)` in the draft's files, which a release freezes for good. */
export function warnOfUnwritten({ files }: Extension): string[] {
  return sourcesOf(files).flatMap(({ name, text }) => {
    const locate = locateIn(text);
    return [...text.matchAll(/TODO\(author\)/g)].map(
      ({ index }) =>
        `Warning: ${name}:${locate(index).line} still says TODO(author), and a release is frozen.`,
    );
  });
}
