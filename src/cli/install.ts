import { spawn } from "node:child_process";
import type { PackageManager } from "../project/package-manager.js";
import { EXIT, type ExitCode } from "./exit-code.js";

export interface InstallFailure {
  exitCode: ExitCode;
  /** What went wrong, and how to go on. */
  advice: string;
}

/** The package manager prints its own progress. */
export function install(
  root: string,
  { name }: PackageManager,
  env: NodeJS.ProcessEnv,
): Promise<InstallFailure | undefined> {
  return new Promise((resolve) => {
    let interrupted = false;
    // Ctrl-C reaches the package manager too. Outlive it, to say how to go on.
    const onInterrupt = () => {
      interrupted = true;
    };
    const finish = (cause: string | undefined) => {
      process.off("SIGINT", onInterrupt);
      const why = interrupted ? "The install was interrupted. To go on," : cause;
      const advice = `${why} run \`${name} install\` in the project.`;
      const exitCode = interrupted ? EXIT.cancelled : EXIT.couldNotRun;
      resolve(why ? { exitCode, advice } : undefined);
    };
    process.on("SIGINT", onInterrupt);
    // In CI, pnpm would refuse to change the lock file.
    const args = name === "pnpm" ? ["install", "--no-frozen-lockfile"] : ["install"];
    // On Windows, package managers are batch files. Node warns of a list of arguments for a shell.
    const shell = process.platform === "win32";
    spawn(shell ? [name, ...args].join(" ") : name, shell ? [] : args, {
      cwd: root,
      stdio: "inherit",
      shell,
      env: {
        ...env,
        // The project needs its development tools, and its lock file has to change, even in CI.
        NODE_ENV: "development",
        YARN_ENABLE_IMMUTABLE_INSTALLS: "false",
      },
    })
      .on("error", (error) => finish(whyNotStarted(name, error)))
      .on("close", (code, signal) =>
        finish(code === 0 ? undefined : whyFailed(name, code, signal)),
      );
  });
}

function whyNotStarted(name: string, { code, message }: NodeJS.ErrnoException): string {
  return code === "ENOENT"
    ? `The install failed, because ${name} is not on the PATH. Install ${name}, then`
    : `The install failed, because ${name} could not be started (${message}). Fix that, then`;
}

function whyFailed(name: string, code: number | null, signal: string | null): string {
  return signal
    ? `The install failed, because ${name} was killed by ${signal}. If memory was short, free some, then`
    : `The install failed with exit code ${code}, and ${name} gives the cause above. Fix that first, then`;
}
