import { InputError } from "../../../base/errors.js";
import { locateIn } from "../../../base/positions.js";
import {
  errorAt,
  type FillOptions,
  fillRegions,
  parseForFilling,
} from "../../../markdown/edit/regions.js";
import type { Region } from "../../../markdown/model.js";
import { parseOutline } from "../../../markdown/parse.js";
import type { FileUrl } from "../../../project/repository.js";
import { forMcpRepository, printExcerpts, withinProject } from "./print.js";

export interface SepOptions extends FillOptions {
  /** The text of the spec's earlier versions. */
  earlier?: Iterable<string>;
  /** Makes the links to the project's files absolute, since a SEP moves to MCP's repository. */
  fileUrl?: FileUrl;
}

/**
 * The SEP, with its regions filled from the spec: `section <title>` takes the body of that
 * second-level section, and `specification` takes all the sections that are left.
 */
export function deriveSep(sepText: string, specText: string, options: SepOptions = {}): string {
  const sep = parseForFilling(sepText, parseOutline);
  const unknown = sep.regions.find(
    ({ kind, argument }) => kind !== (argument ? "section" : "specification"),
  );
  if (unknown) {
    const problem = 'unknown region. A SEP takes "specification" and "section <title>".';
    throw errorAt(sep, unknown.beginMarker.start, problem);
  }
  if (sep.regions.length === 0) return sep.text;

  const spec = parseOutline(specText);
  if (spec.unclosedFence !== undefined) {
    // In the SEP it would hide the region's end marker, and all that follows.
    const { line } = locateIn(specText)(spec.unclosedFence);
    throw new InputError(`the code fence on line ${line} of the spec is never closed. Close it.`);
  }
  const relocate = forMcpRepository(options.fileUrl);
  const copies = new Map([[specText, printExcerpts(sep, spec, relocate)]]);
  const copyOf = (text: string) => {
    const copy = copies.get(text) ?? printExcerpts(sep, parseOutline(text), relocate);
    copies.set(text, copy);
    return copy;
  };
  const now = (region: Region) => {
    const content = copyOf(specText).get(region);
    if (content === undefined) {
      const problem = `the spec has no section "## ${region.argument}". Give the marker the section's present title.`;
      throw errorAt(sep, region.beginMarker.start, problem);
    }
    return content;
  };
  function* earlier(region: Region) {
    for (const text of options.earlier ?? []) {
      yield copyOf(text).get(region) ?? "";
      if (region.checksum) continue;
      // Nothing tells how this copy was made, so its links may be relative, or as in the spec.
      yield printExcerpts(sep, parseOutline(text), withinProject).get(region) ?? "";
      yield text;
    }
  }
  return fillRegions(sep, { now, earlier }, options);
}
