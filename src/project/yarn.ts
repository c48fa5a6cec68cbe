import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import picomatch from "picomatch";
import { readSourceIfPresent } from "../base/disk.js";
import type { JsonValue } from "../base/json.js";
import { valueAt } from "../base/json-pointer.js";
import { parseJson } from "../base/json-text.js";

/**
 * Whether the folder lies in a package that does not list it as a workspace. Yarn 2 and later refuse
 * to install there until the folder has a yarn.lock, which would cut a listed one off its monorepo.
 */
export function isInsideUnrelatedPackage(root: string): boolean {
  let isInside = false;
  for (let folder = dirname(root); ; folder = dirname(folder)) {
    const source = readSourceIfPresent(join(folder, "package.json"), folder);
    if (source && lists(parseJson(source).value, relative(folder, root))) return false;
    isInside ||= source !== undefined;
    if (existsSync(join(folder, "yarn.lock"))) return true;
    if (dirname(folder) === folder) return isInside;
  }
}

function lists(packageJson: JsonValue, path: string): boolean {
  const globs = valueAt(packageJson, "/workspaces/packages") ?? valueAt(packageJson, "/workspaces");
  if (!Array.isArray(globs)) return false;
  const patterns = globs.map((glob) => String(glob).replace(/(?<=.)\/+$/, "")).filter(Boolean);
  const ignore = patterns.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const included = patterns.filter((glob) => !glob.startsWith("!"));
  return picomatch(included, { ignore })(path.replaceAll(sep, "/"));
}
