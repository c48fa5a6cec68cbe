import { PassThrough, type Readable, Writable } from "node:stream";
import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import type { Program, VerifyHost } from "./host.js";

/** docs/verify-implementation.md states this protocol. */
const VARIABLE = "MCP_VERIFY_REUSE";
const STOP_LINE = '{"stop":true}\n';
const EXIT_LINE = /\{"exit": ?(\d{1,3})\}\r?\n/;
const MAX_EXIT_LINE_LENGTH = 16;
const GRACE_MS = 500;

/** Lets each process of a command stand for several, one after the other. */
export class ReusedProcesses {
  readonly #idle = new Set<Program>();

  constructor(
    private readonly host: VerifyHost,
    private readonly command: readonly string[],
  ) {}

  /** `full` is the command, and the arguments of this run. */
  readonly launch: VerifyHost["launch"] = (full, env = {}) => {
    const [program = this.#startProcess()] = this.#idle;
    this.#idle.delete(program);
    const start = { args: full.slice(this.command.length), env };
    program.stdin.write(`${JSON.stringify({ start })}\n`);
    return oneRunOf(program, () => this.#idle.add(program));
  };

  async close(): Promise<void> {
    await Promise.all([...this.#idle].map((program) => program.stop()));
  }

  #startProcess(): Program {
    const program = this.host.launch(this.command, { [VARIABLE]: "1" });
    program.ended.then(() => this.#idle.delete(program));
    return program;
  }
}

/** A run that does not end as it should takes its process with it. */
function oneRunOf(program: Program, release: () => void): Program {
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  let hasExitLine = false;
  let isAlive = true;
  program.ended.then(() => {
    isAlive = false;
  });
  program.stderr.pipe(stderr);
  const exitLine = readUntilExitLine(program.stdout, stdout).then(async (code) => {
    hasExitLine = true;
    // What it wrote to stderr before that line is ready to be read.
    await nextTurn();
    program.stderr.unpipe(stderr);
    stderr.end();
    return { code, description: `exited with code ${code}` };
  });
  const ended = Promise.race([exitLine, program.ended]);
  const stdin = new Writable({
    write(chunk, _encoding, done) {
      if (!hasExitLine) program.stdin.write(chunk);
      done();
    },
  });
  const stop = async () => {
    stdin.write(STOP_LINE);
    await Promise.race([ended, delay(GRACE_MS, undefined, { ref: false })]);
    if (hasExitLine && isAlive) await exitLine.then(release);
    else await program.stop();
    for (const stream of [stdout, stderr]) stream.end();
  };
  let stopping: Promise<void> | undefined;
  return { stdin, stdout, stderr, ended, stop: () => (stopping ??= stop()) };
}

/** Copies what comes before the exit line, and gives its code. It never settles without one. */
function readUntilExitLine(source: Readable, target: PassThrough): Promise<number> {
  return new Promise((resolve) => {
    // One character for each byte, so that text that is not UTF-8 stays as it is.
    let rest = "";
    const finish = () => {
      source.off("data", read).off("end", finish);
      target.end(rest, "latin1");
    };
    const read = (chunk: Buffer) => {
      const text = rest + chunk.toString("latin1");
      const exit = EXIT_LINE.exec(text);
      if (exit) {
        rest = text.slice(0, exit.index);
        finish();
        return resolve(Number(exit[1]));
      }
      const cut = Math.max(text.lastIndexOf("\n") + 1, text.length - MAX_EXIT_LINE_LENGTH);
      rest = text.slice(cut);
      if (target.write(text.slice(0, cut), "latin1")) return;
      source.pause();
      target.once("drain", () => source.resume());
    };
    source.on("data", read).on("end", finish).resume();
  });
}
