import { digestOf } from "../../base/digest.js";
import { ifReadable } from "../../base/errors.js";
import { readExample } from "../../extension/example-files.js";
import type { Edition } from "../../project/editions.js";
import type { FindingData } from "../../report/finding.js";
import { defineMessages } from "../../report/message.js";
import { canonical } from "../../schema/values.js";

const say = defineMessages({
  exampleDeleted: (version: string, name: string) =>
    `The example \`${name}\` of release ${version} was deleted.`,
  exampleChanged: (version: string, name: string) =>
    `The example \`${name}\` of release ${version} has another value.`,
});

/** The example files that a frozen release has lost, or that have changed in more than layout. */
export function findLostExamples(old: Edition, now: Edition): FindingData[] {
  const before = readValues(old);
  // A schema that is gone is a finding of its own.
  if (before.size === 0 || !now.extension.files.schema) return [];
  const after = readValues(now);
  return [...before].flatMap(([name, { path, value }]): FindingData | [] => {
    const present = after.get(name);
    // One that was not JSON had no value to rely on.
    if (value === undefined || present?.value === value) return [];
    return {
      rule: "release-removed",
      severity: "error",
      message: (present ? say.exampleChanged : say.exampleDeleted)(old.version, name),
      file: present?.path ?? path,
      line: 1,
      column: 1,
      change: present ? `${name} ${digestOf(present.value ?? "")}` : name,
    };
  });
}

function readValues({ extension, listExamples }: Edition) {
  const [schema] = extension.files.schema ?? [];
  return new Map<string, { path: string; value?: string }>(
    schema &&
      listExamples().map((file) => {
        const [value] = ifReadable(() => canonical(readExample(schema, file).value));
        return [file.name, { path: file.path, value }];
      }),
  );
}
