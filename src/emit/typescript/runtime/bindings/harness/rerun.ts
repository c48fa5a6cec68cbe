// The start of a bundle. It is this side of `mcp-extension verify --reuse`.
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";

/** Node's exit code if a top-level `await` never ends. */
const UNSETTLED = 13;

type Timers = Pick<typeof globalThis, "setTimeout" | "setInterval">;

/** `main` loads every module anew, so that a run finds nothing of the one before. */
export function rerun(main: (timers: Timers) => Promise<void>): void {
  if (!process.env.MCP_VERIFY_REUSE) return void main(globalThis);
  const input = process.stdin as unknown as Socket;
  const argv = process.argv;
  let stdin: PassThrough | undefined;
  process.stdout.setMaxListeners(0);

  function start({ args, env }: { args: string[]; env: Record<string, string> }): void {
    const { timers, restore } = saveProcessState();
    const own = new PassThrough();
    stdin = own;
    Object.defineProperty(process, "stdin", { value: own, configurable: true });
    process.argv = [...argv, ...args];
    Object.assign(process.env, env);
    // As in a process of its own, stdin keeps the run alive only while it is being read.
    input.unref();
    own.once("resume", () => own.writableEnded || input.ref());
    let isSettled = false;
    main(timers).then(() => {
      isSettled = true;
    });
    process.once("beforeExit", () => {
      const exit = Number(process.exitCode ?? (isSettled ? 0 : UNSETTLED));
      // If the process ends too, `verify` starts another.
      const isClean = restore();
      process.exitCode = isClean ? undefined : exit;
      if (!isClean) return;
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

/** What outlives a run's modules. `restore` undoes it, and says whether that was possible. */
function saveProcessState(): { timers: Timers; restore(): boolean } {
  const env = { ...process.env };
  const globals = new Set(Reflect.ownKeys(globalThis));
  // A listener may wait for the exit, to remove a lock file for instance.
  const lasting = () =>
    [process.cwd(), process.eventNames().map((name) => process.listenerCount(name))].join();
  const before = lasting();
  const started: NodeJS.Timeout[] = [];
  const noting = <Start extends Timers[keyof Timers]>(start: Start): Start =>
    new Proxy(start, {
      apply(target, self, args) {
        started.push(Reflect.apply(target, self, args));
        return started.at(-1);
      },
    });
  return {
    timers: { setTimeout: noting(setTimeout), setInterval: noting(setInterval) },
    restore() {
      // One that keeps no process alive would fire in a later run.
      for (const timer of started) clearTimeout(timer);
      for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
      Object.assign(process.env, env);
      for (const key of Reflect.ownKeys(globalThis)) {
        // Node's own additions are not enumerable.
        const isAdded = !globals.has(key) && {}.propertyIsEnumerable.call(globalThis, key);
        if (isAdded) Reflect.deleteProperty(globalThis, key);
      }
      return lasting() === before;
    },
  };
}
