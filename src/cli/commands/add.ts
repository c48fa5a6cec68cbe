import { ADDON_NAMES, type AddonName, isAddonName } from "../../addons/index.js";
import { InputError } from "../../base/errors.js";
import { ADDABLE_KINDS, type AddableKind } from "../../commands/add/addable-kinds.js";
import type { AnyRequest } from "../../commands/add/addition.js";
import { isLanguageName, LANGUAGE_NAMES, type LanguageName } from "../../project/manifest.js";
import { readCiContext } from "../ci-context.js";
import { defineCommand } from "../command.js";
import { DRY_RUN, refuseFlagsKeptByNpm } from "../flags.js";
import { printChanges, printNotes } from "../print-changes.js";
import { usageError } from "../usage-error.js";
import { writeOptions } from "../write-options.js";

/** What follows the kind in a usage error's example. */
const EXAMPLES: Record<AddableKind, string> = {
  setting: "region --type string",
  method: "search --field query:string:required",
  notification: "changed",
  meta: "trace --on tools/call --in request",
  member: "cost --on Tool --type number",
  error: "busy --code 4001",
  type: "shelf --field id:string:required",
  field: "limit --to search --type integer",
};

export const add = defineCommand({
  name: "add",
  summary: "Add to the schema, the spec, the handlers and the tests at once",
  positionals: {
    kind: {
      help: "What to add. In a terminal, it asks if the kind or the name is missing",
      choices: [...ADDABLE_KINDS, ...ADDON_NAMES, ...LANGUAGE_NAMES],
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
    required: { help: "The setting, _meta entry, member or field must be there" },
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
    fieldDescription: {
      value: "<name:text>",
      repeatable: true,
      help: 'What a --field is for, repeatable: "city:Where to look."',
    },
    to: { value: "<feature>", help: "The feature or type that gets the field" },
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
  async run(session, { kind, name, dryRun, ...flags }) {
    refuseFlagsKeptByNpm(
      session,
      "side",
      "required",
      "type",
      "result",
      "example",
      "undeclared",
      "field",
      "field-description",
      "to",
      "wire",
      "on",
      "in",
      "ignore-invalid",
      "code",
      "shared-code",
    );
    const addWhole = async (whole: AddonName | LanguageName) => {
      const given = [name, ...Object.values(flags)].flat();
      if (given.some((value) => value !== undefined)) {
        throw new InputError(`add ${whole} takes no name, and no option but --dry-run.`);
      }
      return isAddonName(whole)
        ? (await import("../add-addon.js")).runAddAddon(session, whole, dryRun)
        : (await import("../add-language.js")).runAddLanguage(session, whole, dryRun);
    };
    if (kind && (isAddonName(kind) || isLanguageName(kind))) return addWhole(kind);
    let chosen: { request: AnyRequest; command?: string };
    if (kind && name !== undefined) chosen = { request: { kind, name, ...flags } };
    else if (session.canAsk) {
      const answer = await (await import("../add/ask-in-project.js")).askInProject(
        session,
        kind,
        flags,
      );
      if (typeof answer === "string") return addWhole(answer);
      chosen = answer;
    } else {
      const shown = kind ?? "method";
      throw usageError(
        `There is no terminal to ask in. Give ${kind ? "a name" : "a kind and a name"}, such as: add ${shown} ${EXAMPLES[shown]}`,
      );
    }
    const { add } = await import("../../commands/add/index.js");
    try {
      const { added, nextStep, changes, notes } = await add(chosen.request, {
        ...writeOptions(session, { dryRun }),
        ci: readCiContext(session),
      });
      printChanges(session, `${dryRun ? "Would add" : "Added"} the ${added}:`, changes, dryRun);
      printNotes(session, dryRun ? notes : [...notes, `Next: ${nextStep}`]);
    } finally {
      // After a failure too, so that the answers are not lost.
      if (chosen.command) session.print(`\nThe same without questions:\n  ${chosen.command}`);
    }
  },
});
