import { codeOf, InputError, Interrupted } from "../base/errors.js";
import { readOwnPackageJson } from "../base/package-info.js";
import type { Command } from "./command.js";
import { COMMANDS, loadCommands } from "./commands/index.js";
import { EXIT, EXIT_BY_SIGNAL } from "./exit-code.js";
import { asksForHelp, parse, valuesOf } from "./parse.js";
import { type Host, type Session, startSession } from "./session.js";
import { unknownError } from "./usage-error.js";

/** What the bins call. */
export async function runInProcess(args: string[]): Promise<void> {
  process.stdout.on("error", (error) => {
    // A reader such as `head` may close the pipe early; the exit code still tells the result.
    if (codeOf(error) === "EPIPE") return;
    process.stderr.write(`The output could not be written: ${error.message}\n`);
    process.exitCode = EXIT.couldNotRun;
  });
  const exitCode = await main(args, process);
  process.exitCode ??= exitCode;
  // Left to end by itself, Node would first finish collecting garbage and compiling.
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableLength > 0) await new Promise((flushed) => stream.write("", flushed));
  }
  // A failed write is reported in a later tick.
  setImmediate(() => process.exit());
}

/** Runs one command line, and gives its exit code. */
export async function main(args: string[], host: Host): Promise<number> {
  const session = startSession(host);
  try {
    await dispatch(session, args[0] === "help" ? [...args.slice(1), "--help"] : args);
    return session.exitCode;
  } catch (error) {
    session.printError(describeFailure(error));
    return (error instanceof Interrupted && EXIT_BY_SIGNAL[error.signal]) || EXIT.couldNotRun;
  }
}

async function dispatch(session: Session, args: string[]): Promise<void> {
  const [first, ...rest] = args;
  if (first === undefined) throw new InputError(`Name a command.\n\n${await helpFor(session)}`);
  const command = await COMMANDS.get(first)?.();
  const misplaced =
    /^-(?!h$|-help$|-version$)/.test(first) && rest.find((arg) => COMMANDS.has(arg));
  if (misplaced) throw new InputError(`Put ${misplaced} before its options.`);

  const parsed = parse(command?.flags ?? {}, command ? rest : args);
  if (parsed.argv.version === true) return session.print(readOwnPackageJson().version);
  if (asksForHelp(parsed)) return session.print(await helpFor(session, command));
  if (!command) {
    const names = [...COMMANDS.keys()];
    throw await unknownError(first.startsWith("-") ? "option" : "command", first, names, args);
  }
  const { values, afterDashes } = await valuesOf(session, command, parsed);
  await command.run(session, values, afterDashes);
}

async function helpFor({ width }: Session, command?: Command): Promise<string> {
  const { commandHelp, programHelp } = await import("./help.js");
  return command ? commandHelp(command, width) : programHelp(await loadCommands(), width);
}

function describeFailure(error: unknown): string {
  if (error instanceof InputError || error instanceof Interrupted) return error.message;
  return `Internal error. Please report it:\n${error instanceof Error ? error.stack : error}`;
}
