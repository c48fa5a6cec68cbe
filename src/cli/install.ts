import { spawn } from "node:child_process";
import type { PackageManager } from "../project/package-manager.js";

/** The package manager prints its own progress. */
export function install(
  root: string,
  { name }: PackageManager,
  env: NodeJS.ProcessEnv = process.env,
): Promise<"installed" | "failed" | "interrupted"> {
  return new Promise((resolve) => {
    let interrupted = false;
    // Ctrl-C reaches the package manager too. Outlive it, to say how to go on.
    const onInterrupt = () => {
      interrupted = true;
    };
    const finish = (code: unknown) => {
      process.off("SIGINT", onInterrupt);
      if (interrupted) resolve("interrupted");
      else resolve(code === 0 ? "installed" : "failed");
    };
    process.on("SIGINT", onInterrupt);
    // In CI, pnpm would refuse to change the lock file.
    spawn(name, name === "pnpm" ? ["install", "--no-frozen-lockfile"] : ["install"], {
      cwd: root,
      stdio: "inherit",
      // On Windows, package managers are batch files.
      shell: process.platform === "win32",
      env: {
        ...env,
        // The project needs its development tools, and its lock file has to change, even in CI.
        NODE_ENV: "development",
        YARN_ENABLE_IMMUTABLE_INSTALLS: "false",
      },
    })
      .on("error", finish)
      .on("close", finish);
  });
}
