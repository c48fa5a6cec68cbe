import yargs from "yargs";
import { InputError } from "../errors.js";
import { readOwnPackageJson } from "../package-info.js";
import { commands } from "./commands/index.js";
import { Cancelled, EXIT } from "./exit-code.js";
import { printError } from "./terminal.js";

export async function main(args: string[]): Promise<void> {
  const parser = yargs(args)
    .scriptName("mcp-extension")
    .usage("$0 <command>")
    .locale("en")
    .version(readOwnPackageJson().version)
    .alias("help", "h")
    .parserConfiguration({
      "dot-notation": false,
      "duplicate-arguments-array": false,
      "parse-numbers": false,
      "parse-positional-numbers": false,
    })
    .demandCommand(1, "Name a command.")
    .recommendCommands()
    .strict()
    .exitProcess(false)
    .fail((message, error) => {
      throw message ? new InputError(`${message}\nRun with --help for usage.`) : error;
    });
  for (const register of commands) register(parser);

  try {
    await parser.parseAsync();
  } catch (error) {
    process.exitCode = error instanceof Cancelled ? EXIT.cancelled : EXIT.couldNotRun;
    printError(describeFailure(error));
  }
}

function describeFailure(error: unknown): string {
  if (error instanceof InputError || error instanceof Cancelled) return error.message;
  return `Internal error. Please report it:\n${error instanceof Error ? error.stack : error}`;
}
