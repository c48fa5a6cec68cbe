import { Command, CommanderError, type CommandUnknownOpts } from "@commander-js/extra-typings";
import { codeOf, InputError, Interrupted } from "../base/errors.js";
import { readOwnPackageJson } from "../base/package-info.js";
import { prepareArguments, withoutValues } from "./arguments.js";
import { commands } from "./commands/index.js";
import { EXIT, EXIT_BY_SIGNAL } from "./exit-code.js";
import { type Host, type Session, startSession } from "./session.js";

/** What the bins call. */
export async function runInProcess(args: string[]): Promise<void> {
  process.stdout.on("error", (error) => {
    // A reader such as `head` may close the pipe early; the exit code still tells the result.
    if (codeOf(error) === "EPIPE") return;
    process.stderr.write(`The output could not be written: ${error.message}\n`);
    process.exit(EXIT.couldNotRun);
  });
  const exitCode = await main(args, process);
  // Left to end by itself, Node would first finish collecting garbage and compiling.
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableLength > 0) await new Promise((flushed) => stream.write("", flushed));
  }
  // A failed write is reported in a later tick.
  setImmediate(() => process.exit(exitCode));
}

/** Runs one command line, and gives its exit code. */
export async function main(args: string[], host: Host): Promise<number> {
  const session = startSession(host);
  try {
    const program = createProgram(session, host, args);
    await program.parseAsync(prepareArguments(program, args), { from: "user" });
    return session.exitCode;
  } catch (error) {
    // Commander has printed its help, the version or a usage error.
    if (error instanceof CommanderError) return error.exitCode ? EXIT.couldNotRun : EXIT.clean;
    session.printError(describeFailure(error));
    return (error instanceof Interrupted && EXIT_BY_SIGNAL[error.signal]) || EXIT.couldNotRun;
  }
}

function createProgram(session: Session, host: Host, args: string[]): CommandUnknownOpts {
  const program = new Command("mcp-extension")
    .description("Create MCP extensions, lint their specs, and catch breaking changes.")
    .usage("<command> [options]")
    .version(readOwnPackageJson().version, "--version", "Show the version")
    .helpOption("-h, --help", "Show help")
    .helpCommand(false)
    .exitOverride()
    .configureHelp({
      subcommandTerm: (command) =>
        `${command.name()} ${command.usage().replace("[options]", "").trim()}`,
    })
    .configureOutput({
      writeOut: (text) => host.stdout.write(text),
      writeErr: (text) => host.stderr.write(text),
      getOutHelpWidth: () => host.stdout.columns ?? 100,
      outputError: (text) => {
        const message = text.trim().replace(/^error: (.)/, (_, first) => first.toUpperCase());
        session.printError(`${withoutValues(message, args)}\nRun with --help for usage.`);
      },
    });
  for (const define of commands) program.addCommand(define(session).copyInheritedSettings(program));
  return program;
}

function describeFailure(error: unknown): string {
  if (error instanceof InputError || error instanceof Interrupted) return error.message;
  return `Internal error. Please report it:\n${error instanceof Error ? error.stack : error}`;
}
