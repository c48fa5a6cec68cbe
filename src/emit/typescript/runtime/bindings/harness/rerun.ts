// The start of a bundle. It is this side of `mcp-extension verify --reuse`.
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";

/** Node's exit code if a top-level `await` never ends. */
const UNSETTLED = 13;

/** `main` loads every module anew, so that a run finds nothing of the one before. */
export function rerun(main: () => Promise<void>): void {
  if (!process.env.MCP_VERIFY_REUSE) return void main();
  const input = process.stdin as unknown as Socket;
  const argv = process.argv;
  let stdin: PassThrough | undefined;
  for (const emitter of [process, process.stdout]) emitter.setMaxListeners(0);

  function start({ args, env }: { args: string[]; env: Record<string, string> }): void {
    const own = new PassThrough();
    stdin = own;
    Object.defineProperty(process, "stdin", { value: own, configurable: true });
    process.argv = [...argv, ...args];
    Object.assign(process.env, env);
    // As in a process of its own, stdin keeps the run alive only while it is being read.
    input.unref();
    own.once("resume", () => own.writableEnded || input.ref());
    let isSettled = false;
    main().then(() => {
      isSettled = true;
    });
    process.once("beforeExit", () => {
      const exit = Number(process.exitCode ?? (isSettled ? 0 : UNSETTLED));
      process.exitCode = undefined;
      stdin = undefined;
      input.ref();
      process.stdout.write(`${JSON.stringify({ exit })}\n`);
    });
  }

  function stop(): void {
    if (!stdin) return;
    stdin.end();
    input.unref();
  }

  createInterface(input)
    .on("line", (line) => {
      if (line === '{"stop":true}') stop();
      else if (stdin) stdin.write(`${line}\n`);
      else if (line.startsWith('{"start":')) start(JSON.parse(line).start);
    })
    .on("close", () => process.exit());
}
