import { groupBy } from "../../base/group-by.js";
import { isNearMiss, NearMisses } from "../../base/near-miss.js";
import { type JsonNode, memberAt, membersOf } from "../../extension/document/json-node.js";
import type { FindingMessage } from "../../report/message.js";
import type { Problem } from "../../report/problem.js";
import { reasons } from "../../schema/reasons.js";
import type { ExampleViolation } from "./evaluate.js";
import { exampleMessages, type Target } from "./messages.js";

/** A place where an example and a schema disagree. */
export interface Mismatch extends Problem {
  at: number;
  /** Whether the text says something that the schema does not, which makes no message invalid. */
  isAboutText?: boolean;
}

/** Required members that an example lacks may only be left out for brevity. */
export interface Severities {
  wrong?: Problem["severity"];
  lacking?: Problem["severity"];
}

/** One mismatch for each wrong value, and one for all that an object lacks. */
export function describeViolations(
  violations: readonly ExampleViolation[],
  { name: definition, core }: Target,
  severities: Severities,
): Mismatch[] {
  return [...groupBy(violations, ({ node }) => node)].flatMap(([node, group]) => {
    const [{ path }] = group;
    const mismatch = (at: number, reason: FindingMessage, isLacking = false): Mismatch => ({
      at,
      cause: JSON.stringify([
        definition,
        core,
        path.filter((key) => typeof key === "string"),
        reason,
      ]),
      message: exampleMessages.invalid(definition, path, reason, { core, isLacking }),
      severity: (isLacking ? severities.lacking : undefined) ?? severities.wrong,
    });
    const wrong = group.find(({ lacks }) => lacks === undefined);
    if (wrong) return mismatch(node.start, wrong.reason);

    const names = [...new Set(group.flatMap(({ lacks }) => lacks ?? []))];
    for (const name of names) {
      const key = findTypo(node, name, group[0]);
      if (key) return mismatch(key.start, reasons.misspelled(key.name, name));
    }
    return mismatch(
      node.start,
      names.length > 1 ? reasons.severalRequired(names) : group[0].reason,
      true,
    );
  });
}

function findTypo(node: JsonNode, name: string, { schema }: ExampleViolation) {
  return membersOf(node)
    .map(({ key }) => key)
    .find((key) => !schema.sub.properties?.has(key.name) && isNearMiss(key.name, name));
}

/** The listed member that the object lacks, and that `name` looks like a typo for. */
export function findMeant(node: JsonNode, name: string, listed: Iterable<string>) {
  return new NearMisses(listed).of(name).find((other) => !memberAt(node, other));
}
