import { defineMessages, type FindingMessage, quote } from "../../report/message.js";

/** The definition that an example is held to. `#` is the root of a schema. */
export interface Target {
  name: string;
  /** For one of MCP's own: whose it is, and the other revisions that refuse the example too. */
  core?: { owner: string; others: string[] };
}

function describe({ name, core }: Target): string {
  if (!core) return name === "#" ? "its schema" : quote(name);
  const others = core.others.map((revision) => ` (nor that of ${revision})`);
  return `${quote(name)} of ${core.owner}${others.join("")}`;
}

/** What a table says of a field, and what the type does. */
const ROW_DIFFERENCES = {
  undeclared: (field: string) => [`has ${field}`, "does not"],
  required: (field: string) => [`requires ${field}`, "makes it optional"],
  optional: (field: string) => [`makes ${field} optional`, "requires it"],
};

function describeRow(type: string, [inTable, inType]: string[]) {
  return {
    message: `The table ${inTable}, but ${type === "#" ? "the schema" : quote(type)} ${inType}.`,
    hint: "Correct the one that is wrong.",
  };
}

/** One pass over the examples serves `example-invalid` and `spec-schema-mismatch`. */
export const exampleMessages = defineMessages({
  invalid: (
    name: string,
    path: Array<string | number>,
    reason: FindingMessage,
    { core, isLacking }: { core: Target["core"]; isLacking: boolean },
  ) => ({
    message: `The example does not fit ${describe({ name, core })}: ${path.length > 0 ? quote(path.join(".")) : "it"} ${reason.text}.`,
    hint: isLacking
      ? "Add what is missing, or mark the omission with `...`."
      : core
        ? "Correct the example. Peers that follow MCP will refuse it."
        : "Correct the example, or the definition if the example is right.",
  }),
  lacksRequired: (
    name: string,
    target: string,
    { part, path }: { part: string; path: string[] },
  ) => ({
    message: `The example's ${quote(target)} ${part} has no ${path.toReversed().map(quote).join(" in ")}, but ${quote(name)} is required there.`,
    hint: "Add it, mark the omission with `...`, or show a client that has not declared the extension.",
  }),
  misspelledCore: (member: string, { meant }: { meant: string }) => ({
    message: `The example has ${quote(member)} where MCP has ${quote(meant)}.`,
    hint: `Write ${quote(meant)}, or describe this member if it is new.`,
  }),
  undeclared: (member: string, name: string, { meant }: { meant?: string }) => ({
    message: `The example has the member ${quote(member)}, which is not in ${describe({ name })}.`,
    hint: meant ? `Write ${quote(meant)}.` : "Add it to the definition, or remove it here.",
  }),
  row: (field: string, type: string, difference: keyof typeof ROW_DIFFERENCES) =>
    describeRow(type, ROW_DIFFERENCES[difference](quote(field))),
  rowType: (field: string, type: string, types: { written: string; declared: string }) =>
    describeRow(type, [
      `gives ${quote(field)} the type ${quote(types.written)}`,
      `has ${quote(types.declared)}`,
    ]),
});
