import type { ArgumentsCamelCase, Argv } from "yargs";
import type { ExitCode } from "./exit-code.js";

interface Definition<Options> {
  /** The name, then the positionals in yargs' notation. */
  usage: string;
  summary: string;
  options(parser: Argv): Argv<Options>;
  /** Imports what it needs when it runs, so that no command pays for another's start-up. */
  run(args: ArgumentsCamelCase<Options>): Promise<ExitCode>;
}

export interface Command {
  name: string;
  usage: string;
  summary: string;
  /** Sets up a parser for the arguments that follow the name. */
  configure(parser: Argv): Argv;
}

export function defineCommand<Options>(definition: Definition<Options>): Command {
  const { usage, summary } = definition;
  const [name = "", ...positionals] = usage.split(" ");
  return {
    name,
    usage,
    summary,
    // Any command but the default one (`$0`) has yargs lay out its help text on every run.
    configure: (parser) =>
      parser
        .scriptName(`mcp-extension ${name}`)
        .command(["$0", ...positionals].join(" "), summary, definition.options, async (args) => {
          process.exitCode = await definition.run(args);
        }),
  };
}
