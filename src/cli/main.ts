import yargs, { type Argv } from "yargs";
import { InputError } from "../base/errors.js";
import { readOwnPackageJson } from "../base/package-info.js";
import type { Command } from "./command.js";
import { commands } from "./commands/index.js";
import { Cancelled, EXIT } from "./exit-code.js";
import { printError } from "./terminal.js";

export async function main(args: string[]): Promise<void> {
  const command = commands.find(({ name }) => name === args[0]);
  const parser = command ? commandParserOf(command, args.slice(1)) : overviewOf(args);
  try {
    await parser.parseAsync();
  } catch (error) {
    process.exitCode = error instanceof Cancelled ? EXIT.cancelled : EXIT.couldNotRun;
    printError(describeFailure(error));
  }
}

function parserOf(args: string[]): Argv {
  return yargs(args)
    .locale("en")
    .version(readOwnPackageJson().version)
    .parserConfiguration({
      "dot-notation": false,
      "duplicate-arguments-array": false,
      "parse-numbers": false,
      "parse-positional-numbers": false,
    })
    .strict()
    .exitProcess(false)
    .fail((message, error) => {
      throw message ? new InputError(`${message}\nRun with --help for usage.`) : error;
    });
}

function commandParserOf(command: Command, args: string[]): Argv {
  // With an option called `help`, yargs takes the last word of `add method help` for that option.
  const parser = parserOf(args.map((arg) => (arg === "--help" ? "-h" : arg)));
  return command.configure(parser.help("h", "Show help (also --help)"));
}

/** For arguments that do not start with a command: help, the version, or a usage error. */
function overviewOf(args: string[]): Argv {
  const parser = parserOf(args)
    .scriptName("mcp-extension")
    .usage("$0 <command>")
    .alias("help", "h")
    .demandCommand(1, "Name a command.")
    .recommendCommands();
  for (const { name, usage, summary } of commands) {
    parser.command(
      usage,
      summary,
      (options) => options.strict(false),
      () => {
        throw new InputError(`Put ${name} before its options.`);
      },
    );
  }
  return parser;
}

function describeFailure(error: unknown): string {
  if (error instanceof InputError || error instanceof Cancelled) return error.message;
  return `Internal error. Please report it:\n${error instanceof Error ? error.stack : error}`;
}
