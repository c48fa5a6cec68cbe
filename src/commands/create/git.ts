import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { MANIFEST_FILE } from "../../project/manifest.js";
import { hostedRepository } from "../../project/repository.js";

/** Runs `git init`, unless the folder is in a repository already. Gives a line for the user. */
export function initializeGit(root: string): string {
  const git = (...args: string[]) => spawnSync("git", args, { cwd: root, encoding: "utf8" });
  const inside = git("rev-parse", "--show-cdup");
  // A repository that ignores the folder, such as one for dot-files at home, will never track it.
  if (inside.status === 0 && git("check-ignore", "--quiet", MANIFEST_FILE).status !== 0) {
    return inside.stdout.trim() === ""
      ? "The folder is a git repository already."
      : "The folder is inside a git repository already. GitHub runs workflows only from its root: move .github/workflows/ci.yml there.";
  }
  const { status, error, stderr } = git("init", "--quiet");
  if (status === 0) return "Initialized a git repository.";
  return `Could not run git init (${error?.message ?? stderr.trim()}). Run it yourself: check compares with git's history.`;
}

/** The web address of the repository that `root` is a clone of, if it is on GitHub or GitLab. */
export function findOrigin(root: string): string | undefined {
  if (!existsSync(join(root, ".git"))) return undefined;
  const args = ["config", "remote.origin.url"];
  const { stdout } = spawnSync("git", args, { cwd: root, encoding: "utf8" });
  return hostedRepository(stdout?.trim() ?? "");
}
