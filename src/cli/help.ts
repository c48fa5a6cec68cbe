import type { Argv } from "yargs";
import { type Command, type Flag, type Positional, spellingsOf } from "./command.js";
import { HELP, VERSION } from "./flags.js";
import { createParser } from "./parser.js";

export function programHelp(commands: readonly Command[], width: number): Promise<string> {
  const summary = "Create MCP extensions, lint their specs, and catch breaking changes.";
  const page = startPage("<command> [options]", summary, width);
  for (const command of commands) page.command(synopsisOf(command), command.summary);
  return withFlags(page, { version: VERSION, help: HELP }).getHelp();
}

export function commandHelp(command: Command, width: number): Promise<string> {
  const page = startPage(synopsisOf(command, "[options]"), command.summary, width);
  for (const [name, positional] of Object.entries(command.positionals ?? {})) {
    page.describe(name, withChoices(positional.help, positional)).group(name, "Arguments:");
  }
  if (command.details) page.epilog(command.details);
  return withFlags(page, { ...command.flags, help: HELP }).getHelp();
}

function startPage(usage: string, summary: string, width: number): Argv {
  return createParser()
    .updateStrings({ "Positionals:": "Arguments:" })
    .usage(`Usage: mcp-extension ${usage}\n\n${summary}`)
    .wrap(width);
}

/** A page names each flag with its value, which says more than yargs' `[string]`. */
function withFlags(page: Argv, flags: Command["flags"]): Argv {
  for (const { name, help, flag } of spellingsOf(flags)) {
    const fallback = typeof flag.default === "string" && !flag.choices;
    page.option([name, flag.value].filter(Boolean).join(" "), {
      alias: flag.short,
      describe: fallback ? `${help} (default: ${flag.default})` : withChoices(help, flag),
    });
  }
  return page;
}

function withChoices(help: string, item: Pick<Flag, "choices" | "default" | "usual">): string {
  const usual = item.usual ?? item.default;
  const names = item.choices?.map((name) => (name === usual ? `${name} (the default)` : name));
  return names ? `${help}: ${names.join(", ")}` : help;
}

function synopsisOf({ name, usage, positionals = {} }: Command, ...flags: string[]): string {
  const show = ([key, { required, variadic }]: [string, Positional]) =>
    required ? `<${key}>` : `[${key}${variadic ? "..." : ""}]`;
  return [name, ...flags, ...(usage ? [usage] : Object.entries(positionals).map(show))].join(" ");
}
