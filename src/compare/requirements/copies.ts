import { posix } from "node:path";
import { append } from "../../base/group-by.js";
import type { SpecFile } from "../../extension/spec.js";

/** The file among `now` that has the place of one among `old`, or else its name. */
export function counterpartFinder(
  old: readonly SpecFile[],
  now: readonly SpecFile[],
): (file: SpecFile) => SpecFile | undefined {
  if (old.length === 1 && now.length === 1) return () => now[0];
  const [oldRoot, newRoot] = [folderOf(old), folderOf(now)];
  const byPath = new Map(now.map((file) => [file.name.slice(newRoot.length), file]));
  const byName = new Map(now.toReversed().map((file) => [posix.basename(file.name), file]));
  const byListing = new Map(now.map((file) => [file.source.listedAs, file]));
  byListing.delete(undefined);
  return ({ name, source }) =>
    byListing.get(source.listedAs) ??
    byPath.get(name.slice(oldRoot.length)) ??
    byName.get(posix.basename(name));
}

function folderOf(files: readonly SpecFile[]): string {
  let folder = files[0]?.name.replace(/[^/]*$/, "") ?? "";
  for (const { name } of files) {
    while (!name.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, "");
  }
  return folder;
}

/**
 * Gives the files among `now` that are copies of what an old file has become. Two files are copies
 * if more than half of the shorter one's text is in the other.
 */
export function copyFinder(
  old: readonly SpecFile[],
  now: readonly SpecFile[],
): (file: SpecFile) => readonly SpecFile[] {
  if (now.length < 2) return () => [];
  const counterpartOf = counterpartFinder(old, now);
  const textsOf = ({ document }: SpecFile) => new Set(document.prose.map(({ text }) => text));
  const holders = new Map<string, SpecFile[]>();
  const lengths = new Map<SpecFile, number>();
  for (const file of now) {
    for (const text of textsOf(file)) {
      append(holders, text, file);
      lengths.set(file, (lengths.get(file) ?? 0) + text.length);
    }
  }
  const findCopies = (original: SpecFile) => {
    const shared = new Map<SpecFile, number>();
    for (const text of textsOf(original)) {
      for (const file of holders.get(text) ?? []) {
        if (file !== original) shared.set(file, (shared.get(file) ?? 0) + text.length);
      }
    }
    return [...shared].flatMap(([file, length]) =>
      2 * length > Math.min(lengths.get(file) ?? 0, lengths.get(original) ?? 0) ? file : [],
    );
  };
  const copies = new Map<SpecFile, SpecFile[]>();
  return (file) => {
    let found = copies.get(file);
    if (!found) {
      const original = counterpartOf(file);
      found = original ? findCopies(original) : [];
      copies.set(file, found);
    }
    return found;
  };
}
