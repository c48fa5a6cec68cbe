import { digestOf } from "../../base/digest.js";
import { groupBy } from "../../base/group-by.js";
import type { JsonValue } from "../../base/json.js";
import { splitPointer } from "../../base/json-pointer.js";
import { type Acceptable, type Candidate, fileOf } from "../../compare/accepted.js";
import {
  type ChangeText,
  type Content,
  type Excerpt,
  isPassage,
  MOVED,
  NAMES,
  type Passage,
  Unordered,
  type Value,
} from "../../report/change-text.js";
import type { FindingData } from "../../report/finding.js";
import { canonical } from "../../schema/values.js";
import { otherReadingsOf, withoutUnreadText } from "./sections.js";
import { spellEdit } from "./words.js";

/** How version 0.2.0 made a digest of a change's text. Users have stored these, so nothing here may change. */

const MAX_LEAD_IN = 300;

/** The findings that have each entry's place and digest. An entry without any is left out. */
export function findByFormat2Digest<Entry extends Acceptable>(
  entries: readonly Entry[],
  candidates: readonly Candidate[],
): Map<Entry, Candidate[]> {
  const byPlace = groupBy(candidates, ({ entry }) => entry.place);
  // A finding that has grown may now start in a section that version 0.2.0 did not read.
  const grown = candidates.filter(({ text }) => text && withoutUnreadText(text) !== text);
  const found = entries.map((entry): [Entry, Candidate[]] => {
    const hasDigest = (each: Candidate) =>
      [format2DigestOf(each), each.finding.change].includes(entry.change) ||
      (each.text ? otherReadingsOf(each.text) : []).some(
        (text) => format2DigestOf({ ...each, text }) === entry.change,
      );
    const atPlace = byPlace.get(entry.place)?.filter(hasDigest) ?? [];
    const same =
      atPlace.length > 0
        ? atPlace
        : grown.filter((each) => fileOf(each.entry) === fileOf(entry) && hasDigest(each));
    // One text can have two findings, of which only one was accepted. A rule may also have a new name.
    const ofRule = same.filter(({ finding }) => finding.rule === entry.rule);
    return [entry, ofRule.length > 0 ? ofRule : same];
  });
  return new Map(found.filter(([, same]) => same.length > 0));
}

export function format2DigestOf({ finding, text }: Candidate): string | undefined {
  if (!text) return finding.change;
  if (text.kind === "required extension") {
    return digestOf(`required extension ${textsOf(text.new)}`);
  }
  return digestOf(canonical(digestInputOf(finding, withoutUnreadText(text))));
}

export function digestInputOf({ rule, definition = "" }: FindingData, text: ChangeText): JsonValue {
  const sides = [text.old, text.new];
  const values = sides.map((side) => side.filter((each) => !isPassage(each)) as Value[]);
  const own = values.map((side) => side.filter(({ role }) => role !== "copy"));
  const copies = values.flat().flatMap(({ at, role }) => (role === "copy" ? at.slice(1) : []));
  const [before = null, after = null] = own.map(([value]) => value && hashSets(value.content));
  switch (text.kind) {
    case "spec":
    case "required extension":
      return [
        [...quotesOf(text.old), ...textsOf(text.old, NAMES)],
        quotesOf(text.new),
        ...textsOf(text.new, MOVED),
      ];
    case "description": {
      const first = sides.flat().find(isPassage)?.at.slice(1) ?? "";
      return [JSON.stringify(spellEdit(textsOf(text.old), textsOf(text.new))), [first, ...copies]];
    }
    case "subschema":
      return [own.map(fieldsOrSubschemas), copies];
    case "variant":
      return [subschemasOf(own.flat()), copies];
    case "definition":
      return own.map(subschemasOf);
    case "removed definition":
      return definition;
    case "keyword":
      return [rule, definition, before, after];
    case "constant":
      return [definition, before, after];
  }
}

function textsOf(excerpts: readonly Excerpt[], at?: string): string[] {
  return excerpts.filter(isPassage).flatMap((each) => (!at || each.at === at ? each.text : []));
}

/** Each passage with its lead-in, and each lead-in once more on its own. */
function quotesOf(excerpts: readonly Excerpt[]): string[] {
  const quote = ({ leadIn, text }: Passage): string => {
    if (!leadIn) return text;
    const start = quote(leadIn);
    return `${start.length > MAX_LEAD_IN ? `…${start.slice(-MAX_LEAD_IN)}` : start} ${text}`;
  };
  const all = new Set(excerpts.filter(isPassage).filter(({ at }) => at.startsWith("#")));
  for (const { leadIn } of all) if (leadIn) all.add(leadIn);
  return [...all].map((passage) => quote(passage).replace(/\s+/g, " ")).sort();
}

/** The values of a field follow the one that says whether it is required. */
function fieldsOrSubschemas(values: readonly Value[]): JsonValue {
  const starts = values.flatMap(({ role }, index) => (role === "required" ? index : []));
  if (starts.length === 0) return subschemasOf(values);
  return starts.map((start, nth) => {
    const [{ at, content }, ...rest] = values.slice(start, starts[nth + 1]) as [Value, ...Value[]];
    return [splitPointer(at.slice(1)).at(-1) ?? "", hashSets(content), subschemasOf(rest)];
  });
}

function subschemasOf(values: readonly Value[]): JsonValue {
  const own = values.filter(({ role }) => !role).map(({ content }) => hashSets(content));
  const referenced = values
    .filter(({ role }) => role === "referenced")
    .map(({ at, content }) => canonical([at.slice(1), hashSets(content)]));
  return [own, referenced.sort()];
}

function hashSets(content: Content): JsonValue {
  if (typeof content !== "object" || content === null) return content;
  if (Array.isArray(content)) return content.map(hashSets);
  if (content instanceof Unordered) {
    return content.items.map((item) => digestOf(canonical(hashSets(item)))).sort();
  }
  return Object.fromEntries(Object.entries(content).map(([key, each]) => [key, hashSets(each)]));
}
