import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { codeOf, InputError } from "../../base/errors.js";
import { isSpecPath } from "../../project/spec-paths.js";

const DOCUMENTS = "**/*.{md,mdx}";
const NOT_SPECS =
  "**/{README,CHANGELOG,CONTRIBUTING,LICENSE,MAINTAINERS,GOVERNANCE,CODE_OF_CONDUCT,SECURITY,TEMPLATE,AGENTS}.md";
const PACKAGES = "**/node_modules/**";

/** The files that paths, folders and globs stand for, each once. */
export async function expandPaths(paths: readonly string[], cwd: string): Promise<string[]> {
  const files = (await Promise.all(paths.map((path) => expandPath(path, cwd)))).flat();
  return [...new Map(files.map((file) => [resolve(cwd, file), file])).values()];
}

async function expandPath(path: string, cwd: string): Promise<string[]> {
  if (path === "" || path === "-") {
    throw new InputError("Name a file or folder: lint does not read standard input.");
  }
  const kind = kindOf(resolve(cwd, path));
  if (kind === "file") return [path];
  const { glob, isDynamicPattern } = await import("tinyglobby");
  if (kind === "folder") {
    const found = await glob(DOCUMENTS, { cwd: resolve(cwd, path), ignore: [PACKAGES, NOT_SPECS] });
    if (found.length === 0)
      throw new InputError(`The folder ${path} holds no spec in a .md or .mdx file.`);
    return found.sort().map((file) => join(path, file));
  }
  if (!isDynamicPattern(path)) throw new InputError(`${path} does not exist.`);
  const matched = await glob(path, {
    cwd,
    expandDirectories: false,
    ignore: path.includes("node_modules") ? [] : [PACKAGES],
  });
  const found = matched.filter(isSpecPath);
  if (found.length === 0) throw new InputError(`${path} matches no .md or .mdx file.`);
  return found.sort();
}

function kindOf(path: string): "file" | "folder" | undefined {
  try {
    return statSync(path).isDirectory() ? "folder" : "file";
  } catch (error) {
    // Reading it will say what is wrong, as with a folder that may not be entered.
    return codeOf(error) === "EACCES" ? "file" : undefined;
  }
}
