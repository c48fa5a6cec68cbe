import { inMigrationSection } from "../emit/spec/migration.js";
import { findHeadings, splitLines } from "../markdown/edit/lines.js";
import { anchorsOf, rewriteLinks } from "../markdown/edit/links.js";
import { rewriteLines } from "../markdown/edit/rewrite.js";

export type Rename = (text: string) => string;

const GENERATION = /(?:-v(\d+))?$/;

export function nextIdentifier(identifier: string): string {
  return identifier.replace(GENERATION, (_, number = "1") => `-v${BigInt(number) + 1n}`);
}

/** Replaces `identifier` by its successor wherever it stands as a whole token. */
export function renamerOf(identifier: string): Rename {
  // Also as a regular expression, a JSON pointer or Markdown would escape it.
  const spelled = identifier.replace(/[^A-Za-z0-9]/g, (mark) =>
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
  const suffix = nextIdentifier(identifier).match(GENERATION)?.[0] ?? "";
  return (text) =>
    text.replace(token, (match, address) => address ?? match.replace(/(?:\\*-v\d+)?$/, suffix));
}

/** The anchors that change with the headings of a document. */
export function findMovedAnchors(text: string, rename: Rename): Map<string, string> {
  const lines = splitLines(text);
  const isHistory = inMigrationSection(lines);
  const headings = findHeadings(lines);
  const renamed = headings.map(({ start, title }) => ({
    title: isHistory(start) ? title : rename(title),
  }));
  const now = [...anchorsOf(renamed).values()];
  return new Map(
    [...anchorsOf(headings).values()].map((anchor, index) => [anchor, now[index] ?? anchor]),
  );
}

export function renameInMarkdown(
  text: string,
  rename: Rename,
  relink: (destination: string) => string,
): string {
  const lines = splitLines(text);
  const isHistory = inMigrationSection(lines);
  return rewriteLines(lines, (line, index) => {
    const renamed = isHistory(index) ? line.text : rename(line.text);
    return line.literal ? renamed : rewriteLinks(renamed, relink);
  });
}
