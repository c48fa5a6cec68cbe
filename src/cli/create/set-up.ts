import { spawn } from "node:child_process";
import type { PackageManager } from "../../project/package-manager.js";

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
    spawn(name, ["install"], {
      cwd: root,
      stdio: "inherit",
      // On Windows, package managers are batch files.
      shell: process.platform === "win32",
      env: {
        ...env,
        // The project needs its development tools, and has no lock file yet, even in CI.
        NODE_ENV: "development",
        YARN_ENABLE_IMMUTABLE_INSTALLS: "false",
      },
    })
      .on("error", finish)
      .on("close", finish);
  });
}
