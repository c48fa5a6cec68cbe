import { digestOf } from "../base/digest.js";
import { groupBy } from "../base/group-by.js";
import type { JsonObject, JsonValue } from "../base/json.js";
import {
  type ChangeText,
  type Content,
  type Excerpt,
  isPassage,
  type Passage,
  Unordered,
} from "../report/change-text.js";
import type { FindingData } from "../report/finding.js";
import { canonical, show } from "../schema/values.js";

/** A change as the manifest has it: for each side, what stands at each heading or pointer. */
export interface StoredText {
  old: JsonObject;
  new: JsonObject;
}

/** `none` saves the work. `with text` leaves each finding its `readChange`. */
export type DigestOption = "none" | "with text";

/** Stands between a lead-in and what goes on from it. */
export const ELLIPSIS = " … ";

/** In characters of JSON. What is longer is stored as its start and a digest. */
const MAX_AT_ONE_PLACE = 4000;
const MAX_ON_ONE_SIDE = 10_000;
const START_LENGTH = 200;

/** Gives each finding its `change`. */
export function withDigests(
  findings: readonly FindingData[],
  option?: DigestOption,
): FindingData[] {
  return findings.map(({ readChange, ...finding }) => {
    if (!readChange || option === "none") return finding;
    const change = finding.change ?? digestOfText(storedTextOf(withoutHeadings(readChange())));
    return { ...finding, change, ...(option === "with text" && { readChange }) };
  });
}

/** A finding's `change` is the same wherever its passages stand. */
function withoutHeadings(text: ChangeText): ChangeText {
  if (text.kind !== "spec") return text;
  const anywhere = (excerpts: Excerpt[]) => excerpts.map((each) => ({ ...each, at: "" }));
  return { ...text, old: anywhere(text.old), new: anywhere(text.new) };
}

export function digestOfText(text: Partial<StoredText>): string {
  return digestOf(canonical([text.old ?? {}, text.new ?? {}]));
}

export function storedTextOf(text: ChangeText): StoredText {
  return { old: storeSide(text.old), new: storeSide(text.new) };
}

function storeSide(excerpts: readonly Excerpt[]): JsonObject {
  // That a field is not required goes without saying.
  const said = excerpts.filter(
    (each) => isPassage(each) || each.role !== "required" || each.content,
  );
  const members = [...groupBy(said, ({ at }) => at)].map(([at, group]): [string, JsonValue] => {
    const values = group.map((each) => (isPassage(each) ? spell(each) : jsonOf(each.content)));
    const value = values.length === 1 ? (values[0] as JsonValue) : values;
    return [at, JSON.stringify(value).length > MAX_AT_ONE_PLACE ? abridge(value) : value];
  });
  let length = 0;
  const firstLeftOut = members.findIndex((member) => {
    length += JSON.stringify(member).length;
    return length > MAX_ON_ONE_SIDE;
  });
  if (firstLeftOut < 0) return Object.fromEntries(members);
  const more = abridge(Object.fromEntries(members.slice(firstLeftOut)));
  return { ...Object.fromEntries(members.slice(0, firstLeftOut)), more };
}

function abridge(value: JsonValue): JsonObject {
  return { start: show(value, START_LENGTH), digest: digestOf(canonical(value)) };
}

function spell({ leadIn, text }: Passage): string {
  return (leadIn ? spell(leadIn) + ELLIPSIS : "") + text.replace(/\s+/g, " ");
}

function jsonOf(content: Content): JsonValue {
  if (typeof content !== "object" || content === null) return content;
  if (Array.isArray(content)) return content.map(jsonOf);
  if (content instanceof Unordered) {
    const keyed = content.items.map(jsonOf).map((item) => ({ item, key: canonical(item) }));
    return keyed
      .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
      .map(({ item }) => item);
  }
  return Object.fromEntries(Object.entries(content).map(([key, member]) => [key, jsonOf(member)]));
}
