import { spawn, spawnSync } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { codeOf } from "../base/errors.js";
import type { Program } from "../verify/host.js";
import type { Session } from "./session.js";

/** How long a program gets after the end of its input, and again after SIGTERM. */
const GRACE_MS = 500;

/** Starts a program in a process group of its own, so that its children can be ended with it. */
export function launch(
  { cwd, env }: Session,
  [file = "", ...args]: readonly string[],
  moreEnv: Record<string, string> = {},
): Program {
  const options = { cwd, env: { ...env, ...moreEnv } };
  // On Windows, npx and the like are batch files, which only a shell starts.
  const isWindows = process.platform === "win32";
  const child = isWindows
    ? spawn([file, ...args].map(quoteForCmd).join(" "), { ...options, shell: true })
    : spawn(file, args, { ...options, detached: true });
  const { pid, stdin, stdout, stderr } = child;
  // A write to a program that has ended fails, and `ended` tells of that.
  stdin.on("error", () => {});

  const ended: Program["ended"] = new Promise((resolve) => {
    child.on("error", (error) => {
      const cause = codeOf(error) === "ENOENT" ? "no such program" : error.message;
      resolve({ code: null, description: `could not be started (${cause})` });
    });
    child.on("exit", (code, signal) =>
      resolve({
        code,
        description: signal ? `was ended by ${signal}` : `exited with code ${code}`,
      }),
    );
  });

  const signalGroup = (signal: NodeJS.Signals) => {
    if (pid === undefined) return;
    try {
      if (isWindows) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
      else process.kill(-pid, signal);
    } catch {
      // The group has ended already.
    }
  };
  const kill = () => signalGroup("SIGKILL");
  process.on("exit", kill);

  const stop = async () => {
    const grace = () => Promise.race([ended, delay(GRACE_MS, undefined, { ref: false })]);
    // taskkill finds the children only while their parent runs.
    if (!isWindows) {
      stdin.end();
      await grace();
      signalGroup("SIGTERM");
      await grace();
    }
    kill();
    await ended;
    process.off("exit", kill);
    for (const stream of [stdin, stdout, stderr]) stream.destroy();
  };
  let stopping: Promise<void> | undefined;
  return { stdin, stdout, stderr, ended, stop: () => (stopping ??= stop()) };
}

function quoteForCmd(arg: string): string {
  return /^[\w./:\\=@-]+$/.test(arg) ? arg : `"${arg.replaceAll('"', '""')}"`;
}
