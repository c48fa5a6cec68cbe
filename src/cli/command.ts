import type { ArgumentsCamelCase, Argv } from "yargs";
import type { ExitCode } from "./exit-code.js";

interface Command<Options> {
  usage: string;
  summary: string;
  options(parser: Argv): Argv<Options>;
  /** Imports what it needs when it runs, so that no command pays for another's start-up. */
  run(args: ArgumentsCamelCase<Options>): Promise<ExitCode>;
}

export function defineCommand<Options>(command: Command<Options>): (parser: Argv) => void {
  return (parser) => {
    parser.command(command.usage, command.summary, command.options, async (args) => {
      process.exitCode = await command.run(args);
    });
  };
}
