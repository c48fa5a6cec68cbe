import { posix } from "node:path";
import type { ListedSource } from "../extension/listed-source.js";
import { mapReferences } from "../extension/references.js";

/**
 * The files of a released schema, by their paths, with the references between them as the draft had
 * them. `release` rewrites those that its folders would break, and that is no edit of the schema.
 */
export function withDraftReferences(files: ReadonlyMap<string, ListedSource>): ListedSource[] {
  const restored = new Map<string | undefined, ListedSource>();
  for (const [path, source] of files) {
    const folder = posix.dirname(source.listedAs ?? path);
    const restore = (reference: string) => {
      const [address = ""] = reference.split("#");
      const target = files.get(posix.join(posix.dirname(path), address))?.listedAs;
      if (target === undefined || target === posix.join(folder, address)) return reference;
      return posix.relative(`/${folder}`, `/${target}`) + reference.slice(address.length);
    };
    restored.set(source.listedAs, {
      ...source,
      text: mapReferences(source.text, restore),
      openRelative: (relative) =>
        restored.get(posix.join(folder, relative)) ?? source.openRelative?.(relative),
    });
  }
  return [...restored.values()];
}
