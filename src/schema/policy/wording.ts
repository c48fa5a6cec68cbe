import { groupBy } from "../../base/group-by.js";
import type { JsonValue } from "../../base/json.js";
import { defineMessages, type FindingMessage } from "../../report/message.js";
import { listOf, show } from "../values.js";
import type { ChangeLocation } from "./routes.js";
import type { Both, Side } from "./site.js";

/** How to make the change without a break. */
const REMEDIES: Record<string, string> = {
  "field-removed": "Keep the field and mark it `deprecated`",
  "field-renamed": "Keep the old name and add the new one as optional",
  "type-changed": "Keep the type and add an optional field for the new one",
  "required-added": "Make it optional, put it behind a settings flag",
  "required-removed": "Keep it required",
  "values-narrowed": "Keep accepting the old values, put the limit behind a settings flag",
  "values-widened": "Carry the new values in an optional field, put them behind a settings flag",
  "closed-object-extended":
    "Open the object in one release and add to it in a later one, put the field behind a settings flag",
  "object-closed": "Leave the object open",
  "default-changed": "Keep the default as it was and have peers send the value that they want",
  "format-changed": "Keep the format as it was and add an optional field for the new one",
  "content-changed": "Keep the content as it was and add an optional field for the new one",
  "definition-removed": "Keep the definition and mark it `deprecated`",
};

const OTHER_HINTS: Record<string, string> = {
  "known-value-removed": "Keep listing the value, and say that it is deprecated.",
  unproven:
    "Restore or simplify this part. If you know that it is safe, record why with `check --accept`.",
};

const CONSEQUENCES: Record<string, string> = {
  "field-removed": "Old peers still send or expect it, and new ones no longer know it.",
  "field-renamed": "Each version misses what the other sends.",
  "type-changed": "Each version rejects what the other sends.",
  "required-added": "A new peer rejects an old one that leaves it out.",
  "required-removed": "An old peer rejects a new one that leaves it out.",
  "closed-object-extended": "An old peer rejects a new one that sends it.",
  "object-closed": "A new peer rejects properties that an old one ignored.",
  "default-changed": "Old and new peers disagree on what leaving it out means.",
  "format-changed": "Old and new peers read the same value differently.",
  "content-changed": "Old and new peers decode the same string differently.",
  "known-value-removed": "That is still valid, but new peers need not know what it means.",
};

const HIDDEN_BY_SIBLING =
  "Another variant accepts such values, but does not say what they mean, so peers misread them.";

const showAll = (values: JsonValue[]) => listOf(values.map((value) => show(value)));

/** What an edit did. Each completes "`Settings.mode` …". */
export const summaries = defineMessages({
  type: (names: Both<string>) => {
    if (!names.new) return "now allows no value at all";
    return names.old
      ? `changed from ${names.old} to ${names.new}`
      : "allowed no value, and now allows some";
  },
  values: (only: Both<JsonValue[]>) =>
    listOf([
      ...(only.old.length > 0 ? [`no longer allows ${showAll(only.old)}`] : []),
      ...(only.new.length > 0 ? [`now allows ${showAll(only.new)}`] : []),
    ]) || "allows other values",
  unlisted: ({ values }: { values: JsonValue[] }) => `no longer lists ${showAll(values)}`,
  gained: (keywords: string[]) => `now has ${listOf(keywords)}`,
  lost: (keywords: string[]) => `no longer has ${listOf(keywords)}`,
  replaced: (before: string, after: string) =>
    before === after ? `has a different ${after}` : `has ${after} instead of ${before}`,
  opaque: () => "has a changed part that cannot be read",
  unproven: ({ doubt }: { doubt: string }) => `could not be proved safe: ${doubt}`,

  alternatives: (type: string) => `has other alternatives of type ${type}`,
  union: (sideWithout: Side) =>
    `${sideWithout === "old" ? "must now" : "need no longer"} match one of several variants`,
  variant: (side: Side, label?: string) =>
    `has ${side === "new" ? "gained" : "lost"} ${label ? `the variant ${label}` : "a variant"}`,
  overlap: (validUnder: Side) =>
    validUnder === "old"
      ? "has values that now match several variants, which `oneOf` rejects"
      : "now allows values that `oneOf` rejected for matching several variants",

  removed: () => "was removed",
  forbidden: () => "can no longer hold any value",
  renamed: (successor: string) => `was renamed to \`${successor}\``,
  required: ({ isNew }: { isNew: boolean }) => (isNew ? "is new, and required" : "is now required"),
  optional: () => "is no longer required",
  addedToClosed: () => "was added to a closed object",

  patterns: (only: Both<string[]>) => {
    const [old, now] = [only.old, only.new].map((all) => listOf(all.map((each) => `\`${each}\``)));
    if (!now) return `no longer declares properties that match ${old}`;
    return old
      ? `has properties that match ${now} instead of ${old}`
      : `now declares properties that match ${now}`;
  },
  closed: () => "is now closed to other properties",
  closedToMap: () => "was closed, and now declares other properties",
  openToMap: () => "now limits the values of its unnamed properties",
  mapToOpen: ({ hasFields }: { hasFields: boolean }) =>
    `no longer limits the values of its ${hasFields ? "unnamed " : ""}properties`,
  mapToFields: () => "was a map with any keys, and now has fixed fields",
  limitsUnnamed: () => "now limits its unnamed properties",

  several: (parts: FindingMessage[]) => parts.map(({ text }) => text).join(", and "),
});

/** Says a shared verb once: "now has `minimum: 0` and `maximum: 9`". */
export function joinSummaries(all: FindingMessage[]): FindingMessage {
  const distinct = new Map(all.map((summary) => [summary.key, summary])).values();
  const groups = groupBy(distinct, ({ kind, key }) =>
    kind === "gained" || kind === "lost" ? kind : key,
  );
  return summaries.several(
    [...groups].map(([kind, group]) =>
      kind === "gained" || kind === "lost"
        ? summaries[kind](group.flatMap(({ subject }) => subject))
        : group[0],
    ),
  );
}

interface EditDetails {
  rule: string;
  location: ChangeLocation;
  summary: FindingMessage;
  /** The sides that can send what the other rejects. None if no value shows the change. */
  senders?: readonly Side[];
  doubt?: string;
  isHidden?: boolean;
  /** The other places with the same edit. */
  copies?: ChangeLocation[];
}

/** The subject of a finding about a schema is the paths of the values that it changes. */
export const changeMessages = defineMessages({
  edit: (_paths: string[], details: EditDetails) => {
    const { rule, location, summary, senders, doubt, isHidden, copies = [] } = details;
    const consequence = isHidden ? HIDDEN_BY_SIBLING : senders && consequenceOf(rule, senders);
    const others = copies.map((copy) =>
      copy.path === location.path ? describeLocation(copy) : describePath(copy.path),
    );
    const sentences = [
      `${describeLocation(location)} ${summary.text}.`,
      doubt ? `That could not be proved safe: ${doubt}.` : consequence,
      others.length > 0 && `The same edit was made at ${listOf(others, "and", 3)}.`,
    ];
    return { message: sentences.filter(Boolean).join(" "), hint: hintFor(rule) };
  },
  definitionRemoved: (name: string) => ({
    message: `\`${name}\` was removed. ${CONSEQUENCES["field-removed"]}`,
    hint: hintFor("definition-removed"),
  }),
});

function hintFor(rule: string) {
  return (versionAdvice = "move to a new extension identifier") =>
    OTHER_HINTS[rule] ?? `${REMEDIES[rule]}, or ${versionAdvice}.`;
}

/** Which peer fails. */
function consequenceOf(rule: string, senders: readonly Side[]): string {
  if (CONSEQUENCES[rule]) return CONSEQUENCES[rule];
  if (senders.length > 1) return "Each version rejects values that the other may send.";
  return senders[0] === "old"
    ? "A new peer rejects values that an old one may send."
    : "An old peer rejects values that a new one may send.";
}

export function describePath(path: string): string {
  return path ? `\`${path}\`` : "the root";
}

function describeLocation({ path, variant, isConditional }: ChangeLocation): string {
  const notes = [variant && `in the variant ${variant}`, isConditional && "under a condition"];
  const detail = notes.filter(Boolean).join(", ");
  return `${path ? describePath(path) : "The root"}${detail && ` (${detail})`}`;
}

export function ruleFor(sender: Side | undefined): string {
  return sender === "new" ? "values-widened" : "values-narrowed";
}
