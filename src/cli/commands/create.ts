import { ADDONS } from "../../addons/index.js";
import { DEFAULT_ANSWERS, LICENSES } from "../../commands/create/answers.js";
import { TEMPLATE_NAMES } from "../../commands/create/templates.js";
import { KINDS } from "../../mcp/kinds.js";
import { datesOf, SUPPORTED_REVISIONS } from "../../mcp/revisions/index.js";
import { LANGUAGE_NAMES } from "../../project/manifest.js";
import { defineCommand } from "../command.js";

const MANDATORY = ADDONS.flatMap(({ name, mandatory }) => (mandatory ? name : []));

export const create = defineCommand({
  name: "create",
  summary: "Write a new extension project",
  positionals: { dir: { help: "Where to write it (default: the name)" } },
  flags: {
    from: { value: "<file>", help: "Start from your JSON Schema, schema.ts or spec" },
    vendor: { value: "<prefix>", help: "Your domain in reverse, such as com.example" },
    name: { value: "<name>", help: "The extension's name, such as rate-hints" },
    description: { value: "<text>", help: "One sentence on what the extension does" },
    author: { value: "<name>", help: "Who writes it (default: git's user.name)" },
    language: {
      value: "<name>",
      help: "The language of the reference handlers, or none; repeatable (default: typescript)",
      choices: [...LANGUAGE_NAMES, "none"],
      anyCase: true,
      repeatable: true,
    },
    template: {
      value: "<name>",
      help: "What to start from",
      choices: TEMPLATE_NAMES,
      anyCase: true,
      usual: DEFAULT_ANSWERS.template,
    },
    kind: {
      value: "<kind>",
      help: "The kind of extension",
      choices: KINDS,
      anyCase: true,
      usual: DEFAULT_ANSWERS.kind,
    },
    workingGroup: {
      value: "<name>",
      help: "Its working or interest group; experimental ones need one",
    },
    mandatory: {
      help: "Servers refuse clients without the extension",
      negation: `Servers also serve such clients (the default, except with ${MANDATORY.join(", ")})`,
    },
    protocol: {
      value: "<revision>",
      help: "A protocol version that the spec claims; repeatable (default: all)",
      choices: datesOf(SUPPORTED_REVISIONS),
      repeatable: true,
    },
    license: {
      value: "<id>",
      help: "The licence",
      choices: LICENSES,
      anyCase: true,
      usual: DEFAULT_ANSWERS.license,
    },
    yes: { short: "y", help: "Take every default without asking" },
    install: { help: "Install dependencies (the default)", negation: "Do not install them" },
    git: { help: "Run git init (the default)", negation: "Do not run it" },
    dryRun: { help: "List the files, and write nothing" },
    toolSpec: {
      value: "<spec>",
      help: "Depend on this tool by this npm spec, not by a copy in vendor/",
    },
  },
  async run(session, flags) {
    const { runCreate } = await import("../create/run.js");
    session.exitCode = await runCreate(session, flags);
  },
});
