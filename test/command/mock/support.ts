import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { cleanEnv, cliPath, repositoryRoot } from "../../support/run.js";

export const ID = "com.example/rate-hints";
/** A project with a feature of each kind. */
export const PROJECT = join(repositoryRoot, "test/snapshot");

/** Starts `mock`, and ends it after the test. */
export function startMock(args = [], cwd = PROJECT, env = cleanEnv) {
  const child = spawn(process.execPath, [cliPath, "mock", ...args], { cwd, env });
  const closed = once(child, "close");
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    log += text;
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  onTestFinished(() => void child.kill());
  return {
    child,
    readLog: () => log,
    async nextLine() {
      const { value } = await lines.next();
      if (value === undefined) throw new Error(`The mock has ended.\n${log}`);
      return value;
    },
    /** By a signal, or without one by ending its input. */
    async end(signal) {
      if (signal) child.kill(signal);
      else child.stdin.end();
      const [code] = await closed;
      return { code, log };
    },
  };
}

export async function startHttpMock(args = [], cwd = PROJECT) {
  const mock = startMock(["--http", "0", ...args], cwd);
  return { ...mock, url: await mock.nextLine() };
}
