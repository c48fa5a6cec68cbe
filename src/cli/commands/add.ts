import { ADDON_NAMES, isAddonName } from "../../addons/index.js";
import { InputError } from "../../base/errors.js";
import { FEATURE_KINDS } from "../../extension/feature-kinds.js";
import { defineCommand } from "../command.js";
import { DRY_RUN, refuseFlagsKeptByNpm } from "../flags.js";
import { printChanges, printNotes } from "../print-changes.js";
import { writeOptions } from "../write-options.js";

export const add = defineCommand({
  name: "add",
  summary: "Add to the schema, the spec, the handlers and the tests at once",
  positionals: {
    kind: {
      help: "What to add",
      required: true,
      choices: [...FEATURE_KINDS, ...ADDON_NAMES],
    },
    name: { help: 'Such as "max retries"' },
  },
  flags: {
    description: { value: "<text>", help: "What it is for, in a sentence" },
    side: {
      value: "<side>",
      help: "The peer that declares the setting or sends the message. By default that is the client, but for a notification the server",
      choices: ["client", "server"],
    },
    required: { help: "The setting, _meta entry or member must be there" },
    type: {
      value: "<type>",
      help: "The type of the value or params: string, integer, number, boolean, object, any, enum=a,b,c, a definition's name or a JSON Schema, with [] for an array",
    },
    result: { value: "<type>", help: "The type of a method's result" },
    example: {
      value: "<value>",
      help: "The value or params for the spec, the handlers and the tests",
    },
    undeclared: {
      help: "The method, _meta entry or member also serves peers without the extension",
    },
    field: {
      value: "<name:type>",
      repeatable: true,
      help: "A field, repeatable: city:string:required, tags:string[], owner.name:string, result.count:integer",
    },
    wire: {
      value: "<name>",
      help: "The exact method, _meta key, member or setting name, or error message",
    },
    on: {
      value: "<place>",
      repeatable: true,
      help: "What carries the _meta entry or member, repeatable: a core method, or Tool, Resource, ResourceTemplate, Prompt, ContentBlock, ResourceContents",
    },
    in: {
      value: "<message>",
      help: "Which message of that method carries it",
      choices: ["request", "result", "notification"],
    },
    ignoreInvalid: { help: "A request with an invalid _meta entry or member goes on without it" },
    code: { value: "<integer>", help: "The error's code; -32768 to -32000 are reserved" },
    sharedCode: { help: "The error is one case of a core code, such as -32602, or of another's" },
    dryRun: DRY_RUN,
  },
  async run(session, { kind, name, ...flags }) {
    refuseFlagsKeptByNpm(
      session,
      "side",
      "required",
      "type",
      "result",
      "example",
      "undeclared",
      "field",
      "wire",
      "on",
      "in",
      "ignore-invalid",
      "code",
      "shared-code",
    );
    if (isAddonName(kind)) {
      const { runAddAddon } = await import("../add-addon.js");
      return runAddAddon(session, kind, name, flags);
    }
    if (name === undefined) throw new InputError(`Give the ${kind} a name: add ${kind} NAME.`);
    const { add } = await import("../../commands/add/index.js");
    const { added, nextStep, changes, notes } = await add({
      kind,
      name,
      ...flags,
      ...writeOptions(session, flags),
    });
    const { dryRun } = flags;
    printChanges(
      session,
      `${dryRun ? "Would add" : "Added"} the ${added.join(", ")}:`,
      changes,
      dryRun,
    );
    printNotes(session, dryRun ? notes : [...notes, `Next: ${nextStep}`]);
  },
});
