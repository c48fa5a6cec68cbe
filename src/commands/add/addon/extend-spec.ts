import { withLineBreaksOf } from "../../../base/line-breaks.js";
import {
  listsRequiredExtensions,
  REQUIRED_EXTENSIONS_LABEL,
} from "../../../extension/document/required-extensions.js";
import { SpecFile } from "../../../extension/spec.js";
import { insertBlock } from "../../../markdown/edit/insert.js";
import { parseOutline } from "../../../markdown/parse.js";
import { findParts } from "../../../markdown/parts.js";

const CLOSING_CHAPTER = /^[\d. ]*(errors|fallback|versioning|security)/i;

/** The spec with an add-on's chapter and its dependency. None of the author's text changes. */
export function extendSpecWith(text: string, chapter: string, requiredOfServers?: string): string {
  const chapters = findParts(parseOutline(text), 2);
  const closing = chapters.find(({ title }) => CLOSING_CHAPTER.test(title));
  const extended = insertBlock(text, closing?.start ?? text.length, chapter);
  if (!requiredOfServers) return extended;
  return addRequired(extended, chapters[0]?.start ?? text.length, requiredOfServers);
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
  const revisions = /^- \*\*Protocol (?:version|revision)s\*\*.*(?:\r?\n +\S.*)*/im.exec(header);
  if (!revisions) return insertBlock(text, headerEnd, line);
  return insert(revisions.index + revisions[0].length, withLineBreaksOf(text, `\n${line}`));
}
