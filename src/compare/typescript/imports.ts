import { groupBy } from "../../base/group-by.js";
import type { FindingData } from "../../report/finding.js";
import { defineMessages } from "../../report/message.js";
import type { TypeScriptSchema } from "../../schema/typescript/load.js";
import { type Import, placeOf } from "../../schema/typescript/syntax.js";
import { listOf } from "../../schema/values.js";

const say = defineMessages({
  unfollowed: (path: string, { names }: { names: string }) => ({
    message: `The import from \`${path}\` is not followed, so a change to ${names} is not seen.`,
    hint: "If the types are in this repository, import them into the schema file by a relative path.",
  }),
});

/** One finding for each package or path alias. It is a warning where a name now comes from elsewhere. */
export function noteUnfollowedImports(old: TypeScriptSchema, now: TypeScriptSchema): FindingData[] {
  const formerly = groupBy(old.unfollowed, ({ name }) => name);
  const hasMoved = ({ name, path }: Import) =>
    formerly.get(name)?.every((entry) => entry.path !== path) ?? false;
  return [...groupBy(now.unfollowed, ({ path }) => path)].map(([path, entries]) => {
    const names = new Set(entries.map(({ name }) => (name === "*" ? "its types" : `\`${name}\``)));
    return {
      rule: "schema-fault",
      severity: entries.some(hasMoved) ? "warning" : "info",
      message: say.unfollowed(path, { names: listOf([...names], "or", 4) }),
      ...placeOf(entries[0].at),
    };
  });
}
