import type { Source } from "../base/source.js";

/** A file that a manifest names. A release keeps its copy under another path than the draft's. */
export interface ListedSource extends Source {
  /** Its path in the draft, by which the editions of a project know the same file. */
  listedAs?: string;
  /** The same for the file at a path relative to this one. */
  targetInDraft?(path: string): string;
}
