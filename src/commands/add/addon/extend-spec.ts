import { withLineBreaksOf } from "../../../base/line-breaks.js";
import {
  listsRequiredExtensions,
  REQUIRED_EXTENSIONS_LABEL,
} from "../../../extension/document/required-extensions.js";
import { SpecFile } from "../../../extension/spec.js";
import { insertBlock } from "../../../markdown/edit/insert.js";
import { parseOutline } from "../../../markdown/parse.js";
import { findParts, hasTitle } from "../../../markdown/parts.js";

export interface AddonProse {
  /** A paragraph for the overview. */
  overview: string;
  chapter: string;
  /** A subsection of the security considerations. */
  security: string;
  requiredOfServers?: string;
}

/** The spec with an add-on's prose. None of the author's text changes. */
export function extendSpecWith(text: string, prose: AddonProse): string {
  const chapters = findParts(parseOutline(text), 2);
  const titled = (pattern: RegExp) => chapters.find(({ title }) => pattern.test(title));
  const overview = chapters.find(({ title }) => hasTitle(title, "Overview"));
  const closing = titled(/^[\d. ]*(errors|fallback|versioning|security)/i)?.start ?? text.length;
  const blocks = [
    { at: overview?.end, block: prose.overview },
    { at: closing, block: prose.chapter },
    { at: titled(/^[\d. ]*security/i)?.end ?? closing, block: prose.security },
  ];
  // From the end, so that the other offsets still hold.
  const extended = blocks
    .flatMap(({ at, block }) => (at === undefined ? [] : { at, block }))
    .sort((a, b) => a.at - b.at)
    .reduceRight((result, { at, block }) => insertBlock(result, at, block), text);
  if (!prose.requiredOfServers) return extended;
  return addRequired(extended, chapters[0]?.start ?? text.length, prose.requiredOfServers);
}

/** Adds to the header's line of required extensions, or starts that line. */
function addRequired(text: string, headerEnd: number, identifier: string): string {
  // The header alone is much cheaper to read than the spec.
  const header = text.slice(0, headerEnd);
  const { fields, required } = new SpecFile({ name: "", text: header });
  if (required.some(({ id }) => id === identifier)) return text;
  const entry = `\`${identifier}\` (server)`;
  const insert = (at: number, addition: string) => text.slice(0, at) + addition + text.slice(at);

  const existing = fields.find(listsRequiredExtensions);
  if (existing) {
    const last = existing.block.offsetAt(Math.max(0, existing.span.end - 1));
    const end = last + header.slice(last).search(/ *\|? *$/m);
    return insert(end, `${existing.value ? "," : ""} ${entry}`);
  }
  const line = `- **${REQUIRED_EXTENSIONS_LABEL}**: ${entry}`;
  const revisions = /^- \*\*Protocol revisions\*\*.*(?:\r?\n +\S.*)*/im.exec(header);
  if (!revisions) return insertBlock(text, headerEnd, line);
  return insert(revisions.index + revisions[0].length, withLineBreaksOf(text, `\n${line}`));
}
