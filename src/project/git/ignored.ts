import { join, posix } from "node:path";
import ignore, { type Ignore } from "ignore";
import { readSourceIfPresent } from "../../base/disk.js";
import { ifReadable } from "../../base/errors.js";
import { findRepositoryRoot, pathFrom } from "../../base/paths.js";
import { Repository } from "./repository.js";
import { isIgnored } from "./tracking.js";

/** Takes a path from the root. That of a folder ends in a slash. */
export type IgnoreTest = (path: string) => boolean;

/**
 * What git ignores below the absolute `root`. The .gitignore files there decide alone if git cannot
 * be asked, or if the repository around `root` ignores its `keyFile`, and so does not hold it.
 */
export function readIgnored(root: string, keyFile: string): IgnoreTest {
  const [isExcluded = readGitignores(root)] = ifReadable(() => askGit(root, keyFile));
  const test: IgnoreTest = (path) => {
    const parent = posix.dirname(path);
    return (parent !== "." && test(`${parent}/`)) || isExcluded(path);
  };
  return test;
}

function askGit(root: string, keyFile: string): IgnoreTest | undefined {
  const top = findRepositoryRoot(root);
  if (!top) return undefined;
  const repository = new Repository(top);
  if (top !== root && isIgnored(repository, join(root, keyFile))) return undefined;
  const folder = pathFrom(top, root);
  const list = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const output = repository.read(["--literal-pathspecs", ...list, "--", folder || "."]);
  const paths = new Set(output.toString().split("\0"));
  return (path) => paths.has(posix.join(folder, path));
}

function readGitignores(root: string): IgnoreTest {
  const byFolder = new Map<string, Ignore>();
  const rulesIn = (folder: string): Ignore => {
    const rules =
      byFolder.get(folder) ??
      ignore({ ignorecase: false, allowRelativePaths: true }).add(
        readSourceIfPresent(posix.join(folder, ".gitignore"), root)?.text ?? "",
      );
    byFolder.set(folder, rules);
    return rules;
  };
  return (path) => {
    // The nearest file with a matching line decides.
    for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
      const below = folder === "." ? path : path.slice(folder.length + 1);
      const { ignored, unignored } = rulesIn(folder).test(below);
      if (ignored || unignored || folder === ".") return ignored;
    }
  };
}
