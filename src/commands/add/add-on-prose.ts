import { withLineBreaksOf } from "../../base/line-breaks.js";
import { REQUIRED_EXTENSIONS_LABEL } from "../../extension/document/required-extensions.js";
import { insertBlock } from "../../markdown/edit/insert.js";
import { parseOutline } from "../../markdown/parse.js";
import { findParts, hasTitle } from "../../markdown/parts.js";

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
  const header = text.slice(0, headerEnd);
  const entry = `\`${identifier}\` (server)`;
  const insertAfter = ({ index, 0: found }: RegExpExecArray, addition: string) =>
    text.slice(0, index + found.length) + addition + text.slice(index + found.length);

  const existing = new RegExp(`${REQUIRED_EXTENSIONS_LABEL}.*?(?= *\\|? *$)`, "im").exec(header);
  if (existing) {
    return existing[0].includes(`\`${identifier}\``) ? text : insertAfter(existing, `, ${entry}`);
  }
  const line = `- **${REQUIRED_EXTENSIONS_LABEL}**: ${entry}`;
  const revisions = /^- \*\*Protocol revisions\*\*.*(?:\r?\n +\S.*)*/im.exec(header);
  if (revisions) return insertAfter(revisions, withLineBreaksOf(text, `\n${line}`));
  return insertBlock(text, headerEnd, line);
}

/** An add-on's section goes with those for adopters, before those for the author. */
export function extendReadme(text: string, section: string): string {
  const next = findParts(parseOutline(text), 2).find(({ title }) =>
    /^(make it yours|licen[cs]e)$/i.test(title),
  );
  return insertBlock(text, next?.start ?? text.length, section);
}
