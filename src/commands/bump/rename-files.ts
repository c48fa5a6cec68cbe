import { existsSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { readByteText } from "../../base/byte-text.js";
import { decodeFragment } from "../../base/decode-fragment.js";
import { MAX_FILE_BYTES } from "../../base/disk.js";
import type { Edits } from "../../base/edits.js";
import { inFile } from "../../base/errors.js";
import { listFiles } from "../../base/list-files.js";
import { decodeText } from "../../base/source.js";
import type { TextEdit } from "../../base/text-edits.js";
import { findMigrations } from "../../emit/spec/migration.js";
import { findRenames, renameIdentifier } from "../../extension/rename.js";
import { anchorsOf } from "../../markdown/edit/links.js";
import { rewrite } from "../../markdown/edit/rewrite.js";
import type { Outline } from "../../markdown/model.js";
import { parseOutline } from "../../markdown/parse.js";
import { MANIFEST_FILE } from "../../project/manifest.js";

/** Releases and the changelog are history; the rest is not the author's text. */
const UNTOUCHED_FOLDER =
  /^(vendor|dist|coverage|(schema|specification)\/\d{4}-\d{2}-\d{2})$|(^|\/)(node_modules|\.(?!github$)[^/]*)$/;
const UNTOUCHED_FILE =
  /^(CHANGELOG\.md|mcp-extension\.json)$|(^|\/)(\.[^/]*|[^/]*[.-]lock(\.json|\.yaml)?)$/i;

interface TextFile {
  path: string;
  text: string;
  save(text: string): void;
}

/** By a document's path, the new anchor of each heading that has one. */
type MovedAnchors = Map<string, Map<string, string>>;

/** Replaces the identifier in the author's files, and fixes the links to headings that hold it. */
export function renameInFiles(edits: Edits, from: string, to: string): void {
  const documents: Array<{ file: TextFile; outline: Outline; renames: TextEdit[] }> = [];
  const anchors: MovedAnchors = new Map();
  for (const file of openTextFiles(edits)) {
    const { path, text } = file;
    if (!/\.mdx?$/.test(path)) {
      file.save(renameIdentifier(text, from, to));
      continue;
    }
    const outline = inFile(path, () => parseOutline(text));
    const migrations = findMigrations(outline);
    const isCurrent = ({ start }: { start: number }) =>
      !migrations.some((section) => section.start <= start && start < section.end);
    documents.push({ file, outline, renames: findRenames(text, from, to).filter(isCurrent) });

    const renamed = outline.headings.map((heading) =>
      isCurrent(heading) ? { title: renameIdentifier(heading.title, from, to) } : heading,
    );
    const now = [...anchorsOf(renamed).values()];
    const old = [...anchorsOf(outline.headings).values()];
    anchors.set(path, new Map(old.map((anchor, index) => [anchor, now[index] ?? anchor])));
  }
  for (const { file, outline, renames } of documents) {
    file.save(rewrite(outline, [...renames, ...followAnchors(file.path, outline, anchors)]));
  }
}

function followAnchors(
  path: string,
  { text, destinations }: Outline,
  anchors: MovedAnchors,
): TextEdit[] {
  return destinations.flatMap(({ start, end }) => {
    const [file = "", fragment = ""] = text.slice(start, end).split("#");
    const target = file ? posix.join(posix.dirname(path), decodeFragment(file)) : path;
    const anchor = decodeFragment(fragment);
    const moved = anchors.get(target)?.get(anchor) ?? anchor;
    return moved === anchor ? [] : { start: start + `${file}#`.length, end, text: moved };
  });
}

function* openTextFiles(edits: Edits): Generator<TextFile> {
  const { root } = edits;
  const enters = (folder: string) =>
    !UNTOUCHED_FOLDER.test(folder) && !existsSync(join(root, folder, MANIFEST_FILE));
  for (const path of listFiles(root, "", enters)) {
    if (UNTOUCHED_FILE.test(path) || statSync(join(root, path)).size > MAX_FILE_BYTES) continue;
    const bytes = readFileSync(join(root, path));
    const file = readByteText(bytes);
    if (!file) continue;
    // A file in a legacy encoding is edited as bytes, because decoding it would lose characters.
    const isUnicode = file.text === decodeText(bytes);
    const text = isUnicode ? edits.read(path) : file.text;
    const save = (edited: string) => {
      if (edited !== text) edits.write(path, isUnicode ? edited : file.encode(edited));
    };
    yield { path, text, save };
  }
}
