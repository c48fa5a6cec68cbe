import { existsSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { readByteText } from "../../base/byte-text.js";
import { decodeFragment } from "../../base/decode-fragment.js";
import { MAX_FILE_BYTES } from "../../base/disk.js";
import type { Edits } from "../../base/edits.js";
import { inFile } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { realPathOf } from "../../base/paths.js";
import { decodeText } from "../../base/source.js";
import { applyTextEdits, type TextEdit } from "../../base/text-edits.js";
import { findMigrations } from "../../emit/documents/spec/migration.js";
import { findRenames } from "../../extension/rename.js";
import { anchorsOf } from "../../markdown/edit/links.js";
import { rewrite } from "../../markdown/edit/rewrite.js";
import type { Outline, Span } from "../../markdown/model.js";
import { spanAround } from "../../markdown/offset-map.js";
import { parseOutline } from "../../markdown/parse.js";
import type { OwnFiles } from "../../project/own-files.js";
import { isSpecPath } from "../../project/spec-paths.js";

/** The changelog is history; the rest is not the author's text. */
const UNTOUCHED_FOLDER = /^(vendor|dist|coverage)$|(^|\/)(node_modules|\.(?!github$)[^/]*)$/;
const UNTOUCHED_FILE =
  /^(CHANGELOG\.md|mcp-extension\.json)$|(^|\/)(\.[^/]*|[^/]*[.-]lock(\.json|\.yaml)?)$/i;

interface TextFile {
  path: string;
  text: string;
  save(text: string): void;
}

/** The new anchors of a document, by the old ones. */
type MovedAnchors = Map<string, string>;

/** The files of the project that are the author's text, such as a test that `edits` has just added. */
export function listAuthorsFiles(own: OwnFiles, edits: Edits): string[] {
  const enters = (folder: string) => !UNTOUCHED_FOLDER.test(folder);
  const planned = edits
    .writtenPaths()
    .filter((path) => enters(posix.dirname(path)) && !existsSync(join(edits.root, path)));
  return [...own.list("", enters), ...planned].filter((path) => !UNTOUCHED_FILE.test(path));
}

/** Replaces each name of `moves` in the files, and fixes the links to headings that hold one. */
export function renameInFiles(
  edits: Edits,
  moves: ReadonlyMap<string, string>,
  paths: readonly string[],
): void {
  editFiles(edits, paths, (text) =>
    [...moves].flatMap(([from, to]) => findRenames(text, from, to)),
  );
}

/** Applies what `find` gives, except to a migration section, and fixes the links to edited headings. */
export function editFiles(
  edits: Edits,
  paths: readonly string[],
  find: (text: string, path: string) => TextEdit[],
): void {
  const realOf = (path: string) => realPathOf(join(edits.root, path));
  const anchors = new Map<string, MovedAnchors>();
  const documents: Array<{ file: TextFile; renames: TextEdit[]; outline?: Outline }> = [];
  // Of two paths to one file the first counts, since relative links start from it.
  const distinct = [...groupBy(paths, realOf).values()].map(([path]) => path);
  for (const file of openTextFiles(edits, distinct)) {
    const renames = find(file.text, file.path);
    if (!isSpecPath(file.path)) {
      file.save(applyTextEdits(file.text, renames));
    } else if (renames.length === 0) {
      documents.push({ file, renames });
    } else {
      const outline = outlineOf(file);
      const migrations = findMigrations(outline);
      const isCurrent = ({ start }: Span) =>
        !migrations.some((section) => section.start <= start && start < section.end);
      const current = renames.filter(isCurrent);
      documents.push({ file, outline, renames: current });
      anchors.set(realOf(file.path), findMovedAnchors(outline, current));
    }
  }

  // A document that needs no edit is not parsed, so it may be past the parser's limits.
  const moved = [...anchors.values()].flatMap((map) => [...map.keys()]);
  const mayLinkToMoved = ({ text }: TextFile) =>
    moved.some((anchor) => text.includes(`#${anchor}`) || text.includes(`#${encodeURI(anchor)}`));
  const anchorsAt = (path: string) => anchors.get(realOf(path));
  for (const { file, renames, outline: parsed } of documents) {
    if (!parsed && !mayLinkToMoved(file)) continue;
    const outline = parsed ?? outlineOf(file);
    file.save(rewrite(outline, [...renames, ...followAnchors(file.path, outline, anchorsAt)]));
  }
}

function outlineOf({ path, text }: TextFile): Outline {
  return inFile(path, () => parseOutline(text));
}

function findMovedAnchors({ text, headings }: Outline, renames: readonly TextEdit[]): MovedAnchors {
  if (!renames.some(({ start }) => spanAround(headings, start))) return new Map();
  const now = [...anchorsOf(parseOutline(applyTextEdits(text, renames)).headings).values()];
  const pairs = [...anchorsOf(headings).values()].map(
    (old, index) => [old, now[index] ?? old] as const,
  );
  return new Map(pairs.filter(([old, moved]) => old !== moved));
}

function followAnchors(
  path: string,
  { text, destinations }: Outline,
  anchorsAt: (path: string) => MovedAnchors | undefined,
): TextEdit[] {
  return destinations.flatMap(({ start, end }) => {
    const [file = "", fragment = ""] = text.slice(start, end).split("#");
    const target = file ? posix.join(posix.dirname(path), decodeFragment(file)) : path;
    const anchor = decodeFragment(fragment);
    const moved = anchorsAt(target)?.get(anchor) ?? anchor;
    return moved === anchor ? [] : { start: start + `${file}#`.length, end, text: moved };
  });
}

function* openTextFiles(edits: Edits, paths: readonly string[]): Generator<TextFile> {
  const { root } = edits;
  for (const path of paths) {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    if (stats && stats.size > MAX_FILE_BYTES) continue;
    const bytes = stats
      ? readFileSync(join(root, path))
      : Buffer.from(edits.readIfPresent(path) ?? "");
    const file = readByteText(bytes);
    if (!file) continue;
    // A file in a legacy encoding is edited as bytes, because decoding it would lose characters.
    const isUnicode = file.text === decodeText(bytes);
    // Reading through `edits` is also what lets the write notice a change made meanwhile.
    const decoded = edits.readIfPresent(path);
    if (decoded === undefined) continue;
    const text = isUnicode ? decoded : file.text;
    const save = (edited: string) => {
      if (edited !== text) edits.write(path, isUnicode ? edited : file.encode(edited));
    };
    yield { path, text, save };
  }
}
