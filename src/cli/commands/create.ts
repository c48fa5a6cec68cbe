import { DEFAULT_ANSWERS, LICENSES, type License } from "../../commands/create/answers.js";
import { TEMPLATE_NAMES } from "../../commands/create/templates.js";
import { KINDS } from "../../mcp/kinds.js";
import { defineCommand } from "../command.js";

const text = (describe: string) => ({ type: "string", requiresArg: true, describe }) as const;

/** Takes a choice in any case. What matches none is left for yargs to refuse. */
function choice<Choice extends string>(choices: readonly Choice[], describe: string) {
  const coerce = (typed: string) =>
    (choices.find((name) => name.toLowerCase() === typed.toLowerCase()) ?? typed) as Choice;
  return { ...text(describe), choices, coerce };
}

export const create = defineCommand({
  usage: "create [dir]",
  summary: "Write a new extension project",
  options: (parser) =>
    parser
      .positional("dir", { type: "string", describe: "Where to write it (default: the name)" })
      .options({
        vendor: text("Your domain in reverse, such as com.example"),
        name: text("The extension's name, such as rate-hints"),
        description: text("One sentence on what the extension does"),
        author: text("Who writes it (default: git's user.name)"),
        template: choice(
          TEMPLATE_NAMES,
          `What to start from (default: ${DEFAULT_ANSWERS.template})`,
        ),
        kind: choice(KINDS, `The kind of extension (default: ${DEFAULT_ANSWERS.kind})`),
        "working-group": text("Its working or interest group; experimental ones need one"),
        mandatory: { type: "boolean", describe: "Servers refuse clients without the extension" },
        license: choice<License>(LICENSES, `The licence (default: ${DEFAULT_ANSWERS.license})`),
        yes: { type: "boolean", alias: "y", describe: "Take every default without asking" },
        install: { type: "boolean", describe: "Install dependencies (skip: --no-install)" },
        git: { type: "boolean", describe: "Run git init (skip: --no-git)" },
        "dry-run": { type: "boolean", describe: "List the files, and write nothing" },
        "tool-spec": text("Depend on this tool by this npm spec, not by a copy in vendor/"),
      }),
  async run(flags) {
    const { runCreate } = await import("../create/run.js");
    return runCreate(flags);
  },
});
