import { spawn, spawnSync } from "node:child_process";
import type { PackageManager } from "../../project/package-manager.js";

/** Runs `git init`, unless the folder is in a repository already. Gives a line for the user. */
export function initializeGit(root: string): string {
  const git = (...args: string[]) => spawnSync("git", args, { cwd: root, encoding: "utf8" });
  const inside = git("rev-parse", "--show-cdup");
  // A repository that ignores the folder, such as one for dot-files at home, will never track it.
  if (inside.status === 0 && git("check-ignore", "--quiet", "package.json").status !== 0) {
    return inside.stdout.trim() === ""
      ? "The folder is a git repository already."
      : "The folder is inside a git repository already. GitHub runs workflows only from its root: move .github/workflows/ci.yml there.";
  }
  const { status, error, stderr } = git("init", "--quiet");
  if (status === 0) return "Initialized a git repository.";
  return `Could not run git init (${error?.message ?? stderr.trim()}). Run it yourself: check compares with git's history.`;
}

/** The package manager prints its own progress. */
export function install(
  root: string,
  { name }: PackageManager,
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
        ...process.env,
        // The project needs its development tools, and has no lock file yet, even in CI.
        NODE_ENV: "development",
        YARN_ENABLE_IMMUTABLE_INSTALLS: "false",
      },
    })
      .on("error", finish)
      .on("close", finish);
  });
}
