import { groupBy } from "../../base/group-by.js";
import { listOf } from "../values.js";
import type { Side } from "./site.js";

const NEW_IDENTIFIER = "or move to a new extension identifier";

const HINTS: Record<string, string> = {
  "field-removed": `Keep the field and mark it \`deprecated\`, ${NEW_IDENTIFIER}.`,
  "field-renamed": `Keep the old name and add the new one as optional, ${NEW_IDENTIFIER}.`,
  "type-changed": `Keep the type and add an optional field for the new one, ${NEW_IDENTIFIER}.`,
  "required-added": `Make it optional, put it behind a settings flag, ${NEW_IDENTIFIER}.`,
  "required-removed": `Keep it required, ${NEW_IDENTIFIER}.`,
  "values-narrowed": `Keep accepting the old values, put the limit behind a settings flag, ${NEW_IDENTIFIER}.`,
  "values-widened": `Carry the new values in an optional field, put them behind a settings flag, ${NEW_IDENTIFIER}.`,
  "closed-object-extended": `Open the object in one release and add to it in a later one, put the field behind a settings flag, ${NEW_IDENTIFIER}.`,
  "object-closed": `Leave the object open, ${NEW_IDENTIFIER}.`,
  "default-changed": `Keep the default as it was and have peers send the value that they want, ${NEW_IDENTIFIER}.`,
  "format-changed": `Keep the format as it was and add an optional field for the new one, ${NEW_IDENTIFIER}.`,
  "content-changed": `Keep the content as it was and add an optional field for the new one, ${NEW_IDENTIFIER}.`,
  "known-value-removed": "Keep listing the value, and say that it is deprecated.",
  "description-changed": `Keep the meaning and add an optional field for the new one, ${NEW_IDENTIFIER}. If peers need not change, record why with \`check --accept\`.`,
  "definition-removed": `Keep the definition and mark it \`deprecated\`, ${NEW_IDENTIFIER}.`,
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

export const HIDDEN_BY_SIBLING =
  "Another variant accepts such values, but does not say what they mean, so peers misread them.";

export function hintFor(rule: string): string | undefined {
  return HINTS[rule];
}

/** Which peer fails, given the sides that can send what the other rejects. */
export function consequenceOf(rule: string, senders: readonly Side[]): string {
  if (CONSEQUENCES[rule]) return CONSEQUENCES[rule];
  if (senders.length > 1) return "Each version rejects values that the other may send.";
  return senders[0] === "old"
    ? "A new peer rejects values that an old one may send."
    : "An old peer rejects values that a new one may send.";
}

/** Says a shared verb once: "now has `minimum: 0` and `maximum: 9`". */
export function joinSummaries(summaries: string[]): string {
  const verbOf = (summary: string) => /^(now|no longer) has /.exec(summary)?.[0] ?? summary;
  const clauses = [...groupBy(new Set(summaries), verbOf)].map(
    ([verb, group]) => verb + listOf(group.map((summary) => summary.slice(verb.length))),
  );
  return clauses.join(", and ");
}

export function ruleFor(sender: Side | undefined): string {
  return sender === "new" ? "values-widened" : "values-narrowed";
}
