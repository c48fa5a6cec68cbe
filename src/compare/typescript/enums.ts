import type { FindingData } from "../../report/finding.js";
import { defineMessages } from "../../report/message.js";
import type { TypeScriptSchema } from "../../schema/typescript/load.js";
import { placeOf, type Token } from "../../schema/typescript/syntax.js";
import { listOf } from "../../schema/values.js";
import { contentOf } from "./constants.js";

const say = defineMessages({
  reassigned: (name: string, { changes }: { changes: string }) => ({
    message: `The values of the enum \`${name}\` have changed their meaning: ${changes}.`,
    hint: "Give each member its old value, as in `Low = 0`. Without one, a member's value is its position.",
  }),
});

interface Enumeration {
  at: Token;
  /** By member. */
  values: Map<string, string>;
}

/** Members whose old value now belongs to another. The type allows the same values, so it shows nothing. */
export function compareEnums(old: TypeScriptSchema, now: TypeScriptSchema): FindingData[] {
  const [older, newer] = [enumsOf(old), enumsOf(now)];
  const membersOf = ({ values }: Enumeration) => [...values.keys()].sort().join();
  const renamed = new Map(
    [...newer].flatMap(([name, one]) => (older.has(name) ? [] : [[membersOf(one), one] as const])),
  );
  return [...older].flatMap(([name, before]): FindingData[] => {
    const after = newer.get(name) ?? renamed.get(membersOf(before));
    if (!after) return [];
    const allowed = new Set(after.values.values());
    const moved = [...before.values].flatMap(([member, was]) => {
      const is = after.values.get(member) ?? was;
      return is !== was && allowed.has(was) ? [{ member, was, is }] : [];
    });
    if (moved.length === 0) return [];
    const changes = moved.map(
      ({ member, was, is }) => `\`${member}\` went from \`${was}\` to \`${is}\``,
    );
    const quote = (side: "was" | "is") =>
      moved.map((one) => ({ at: `#${name}.${one.member}`, content: one[side] }));
    return [
      {
        rule: "constant-changed",
        severity: "error",
        message: say.reassigned(name, { changes: listOf(changes, "and", 4) }),
        ...placeOf(after.at),
        definition: name,
        readChange: () => ({ kind: "constant", old: quote("was"), new: quote("is") }),
      },
    ];
  });
}

function enumsOf({ entities }: TypeScriptSchema): Map<string, Enumeration> {
  const enums = new Map<string, Enumeration>();
  for (const [name, { parts }] of entities) {
    const values = new Map<string, string>();
    let [start, count] = ["", 0];
    for (const { key, type, at } of parts.flatMap(({ members }) => members ?? [])) {
      // A member without an initializer counts on from one that could not be read.
      if (type.kind === "unread" && type.tokens[type.from] === at) count++;
      else [start, count] = [contentOf(type), 0];
      values.set(String(key), count > 0 ? `${start} + ${count}` : start);
    }
    if (values.size > 0) enums.set(name, { at: parts[0].at, values });
  }
  return enums;
}
