import { Command, InvalidArgumentError, Option } from "@commander-js/extra-typings";
import { DEFAULT_ANSWERS, LICENSES } from "../../commands/create/answers.js";
import { TEMPLATE_NAMES } from "../../commands/create/templates.js";
import { KINDS } from "../../mcp/kinds.js";
import type { Session } from "../session.js";

/** An option that takes one of `choices`, in any letter case. */
function choice<Usage extends string, Choice extends string>(
  usage: Usage,
  help: string,
  choices: readonly Choice[],
  usual: Choice,
) {
  const list = choices.map((name) => (name === usual ? `${name} (the default)` : name)).join(", ");
  return new Option(usage, `${help}: ${list}`).argParser((typed): Choice => {
    const found = choices.find((name) => name.toLowerCase() === typed.toLowerCase());
    if (found) return found;
    throw new InvalidArgumentError(`Allowed choices are ${choices.join(", ")}.`);
  });
}

export const create = (session: Session) =>
  new Command("create")
    .description("Write a new extension project")
    .argument("[dir]", "Where to write it (default: the name)")
    .option("--from <file>", "Start from your JSON Schema, schema.ts or spec")
    .option("--vendor <prefix>", "Your domain in reverse, such as com.example")
    .option("--name <name>", "The extension's name, such as rate-hints")
    .option("--description <text>", "One sentence on what the extension does")
    .option("--author <name>", "Who writes it (default: git's user.name)")
    .addOption(
      choice("--template <name>", "What to start from", TEMPLATE_NAMES, DEFAULT_ANSWERS.template),
    )
    .addOption(choice("--kind <kind>", "The kind of extension", KINDS, DEFAULT_ANSWERS.kind))
    .option("--working-group <name>", "Its working or interest group; experimental ones need one")
    .option("--mandatory", "Servers refuse clients without the extension")
    .option("--no-mandatory", "Servers also serve such clients (the default, except with auth)")
    .addOption(choice("--license <id>", "The licence", LICENSES, DEFAULT_ANSWERS.license))
    .option("-y, --yes", "Take every default without asking")
    .option("--install", "Install dependencies (the default)")
    .option("--no-install", "Do not install them")
    .option("--git", "Run git init (the default)")
    .option("--no-git", "Do not run it")
    .option("--dry-run", "List the files, and write nothing")
    .option("--tool-spec <spec>", "Depend on this tool by this npm spec, not by a copy in vendor/")
    .action(async (dir, flags) => {
      const { runCreate } = await import("../create/run.js");
      session.exitCode = await runCreate(session, { ...flags, dir });
    });
