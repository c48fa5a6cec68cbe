import type { TextEdit } from "../../../base/text-edits.js";

const VALUE = String.raw`"[^"\n<|\x60]*"|'[^'\n<|\x60]*'|\{(?:[1-9]\d*|0|true|false)\}|[\w.%#-]+`;
const ATTRIBUTE = new RegExp(String.raw`( +[a-z][\w-]*)(?:=(${VALUE}))?`, "gi");
const TAG = new RegExp(
  String.raw`(?<![\\])<(?:/(?<closed>[a-z][a-z\d]*)|(?<name>[a-z][a-z\d]*)(?<attributes>(?:${ATTRIBUTE.source})*) *(?<slash>/)?)>`,
  "gi",
);
const VOID_ELEMENT = /^(?:br|hr|img|wbr|col|source)$/;
/** Between two tags on one line: what could start outside them and end inside, or the reverse. */
const CROSSING = /[*_~[\]|]/;

interface Tag extends TextEdit {
  name: string;
}

/**
 * The tags that are valid JSX, each in that spelling: empty elements, and pairs that MDX can nest.
 * Those are on lines of their own, or on one line around text. Any other is to become text.
 */
export function findSoundTags(text: string, isCode: (offset: number) => boolean): TextEdit[] {
  const sound: Tag[] = [];
  const blocks: Tag[] = [];
  for (const { 0: line, index: lineStart } of text.matchAll(/.+/g)) {
    if (!line.includes("<")) continue;
    // With a margin, the line may belong to a list item or a quotation that ends before its partner.
    const isBlock = line.startsWith("<") && line.replace(TAG, "").trim() === "";
    const open = isBlock ? blocks : [];
    for (const { 0: written, index, groups = {} } of line.matchAll(TAG)) {
      const start = lineStart + index;
      if (isCode(start)) continue;
      const { closed, name = closed ?? "", attributes = "", slash } = groups;
      const isEmpty = !closed && (slash !== undefined || VOID_ELEMENT.test(name));
      const spelled = closed ? written : `<${name}${quoted(attributes)}${isEmpty ? " />" : ">"}`;
      const tag = { start, end: start + written.length, text: spelled, name };
      if (isEmpty) sound.push(tag);
      else if (!closed) open.push(tag);
      else {
        const depth = open.findLastIndex((each) => each.name === name);
        const [opening] = depth < 0 ? [] : open.splice(depth);
        if (opening && (isBlock || isSelfContained(text.slice(opening.end, start)))) {
          sound.push(opening, tag);
        }
      }
    }
  }
  return sound.sort((a, b) => a.start - b.start);
}

function quoted(attributes: string): string {
  return attributes.replace(ATTRIBUTE, (whole, name: string, value = "") =>
    /^[\w.%#-]/.test(value) ? `${name}="${value}"` : whole,
  );
}

function isSelfContained(content: string): boolean {
  const complete =
    /`[^`|]+`|\*\*\w(?:[\w ]*\w)?\*\*|\[[\w ]+\]\([^\s()|]+\)|(?<=[a-z\d])_(?=[a-z\d])/gi;
  return !CROSSING.test(content.replace(TAG, "").replace(complete, ""));
}
