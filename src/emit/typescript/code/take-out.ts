import type { Edits } from "../../../base/edits.js";
import { groupBy } from "../../../base/group-by.js";
import type { Peer } from "../../../mcp/peers.js";
import { withoutComment, withoutEntries, withoutLostImports } from "./delete-code.js";
import { type Entry, isAsWritten, listEntries, type Written } from "./entries.js";
import { findHandlerFile } from "./handler-files.js";
import { ifRecognised, SourceEdit } from "./source-edit.js";

interface HandlerFile {
  path: string;
  entries: Map<string, Entry[]>;
}

/** The entries that the handlers have now. Each side's file is parsed once. */
export class PresentEntries {
  readonly #files = new Map<Peer, HandlerFile>();

  constructor(private readonly edits: Edits) {}

  fileOf(side: Peer): HandlerFile {
    const file = this.#files.get(side) ?? this.#read(side);
    this.#files.set(side, file);
    return file;
  }

  /** Those in the places that a change writes to, whoever has written them. */
  of({ change, entries }: Written): Entry[] {
    return [...entries.keys()].flatMap((id) => this.fileOf(change.side).entries.get(id) ?? []);
  }

  #read(side: Peer): HandlerFile {
    const path = findHandlerFile(this.edits, side);
    const text = this.edits.readIfPresent(path) ?? "";
    const all = ifRecognised(() => listEntries(new SourceEdit(text), side)) ?? [];
    return { path, entries: groupBy(all, ({ id }) => id) };
  }
}

/** Undoes changes. The entries of one depend on each other, so all go or none. */
export function takeOut(edits: Edits, changes: readonly Written[], force = false): void {
  for (const [side, own] of groupBy(changes, ({ change }) => change.side)) {
    const path = findHandlerFile(edits, side);
    const original = edits.readIfPresent(path);
    if (original === undefined) continue;
    // A comment of its own would count as that of the entry below it.
    const comments = own.filter(({ entries }) => entries.size === 0).map(({ comment }) => comment);
    const text = comments.reduce(withoutComment, original);
    edits.write(path, text);
    const present = new PresentEntries(edits);
    const nodes = own.flatMap((written) => {
      const entries = present.of(written);
      const mayGo = force || entries.every((entry) => isAsWritten(entry, written));
      return mayGo ? entries.map(({ node }) => node) : [];
    });
    if (nodes.length > 0) edits.write(path, withoutLostImports(text, withoutEntries(text, nodes)));
  }
}
