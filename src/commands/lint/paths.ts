import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { codeOf, InputError } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { realPathOf } from "../../base/paths.js";
import { isSpecPath } from "../../project/spec-paths.js";

const DOCUMENTS = "**/*.{md,mdx}";
const NOT_SPECS =
  "**/{README,CHANGELOG,CONTRIBUTING,LICENSE,MAINTAINERS,GOVERNANCE,CODE_OF_CONDUCT,SECURITY,TEMPLATE,AGENTS}.md";
const PACKAGES = "**/node_modules/**";

export interface FoundFile {
  path: string;
  /** The absolute folder that was searched for it, unless the user named the file itself. */
  searched?: string;
}

/** The files that paths, folders and globs stand for, each once, however many paths lead to it. */
export async function expandPaths(paths: readonly string[], cwd: string): Promise<FoundFile[]> {
  const files = (await Promise.all(paths.map((path) => expandPath(path, cwd)))).flat();
  return [...groupBy(files, ({ path }) => realPathOf(resolve(cwd, path))).values()].map(
    (twins) => twins.find(({ searched }) => !searched) ?? twins[0],
  );
}

async function expandPath(path: string, cwd: string): Promise<FoundFile[]> {
  if (path === "" || path === "-") {
    throw new InputError("Name a file or folder: lint does not read standard input.");
  }
  const kind = kindOf(resolve(cwd, path));
  if (kind === "file") return [{ path }];
  const { glob, isDynamicPattern } = await import("tinyglobby");
  if (kind === "folder") {
    const found = await glob(DOCUMENTS, { cwd: resolve(cwd, path), ignore: [PACKAGES, NOT_SPECS] });
    if (found.length === 0)
      throw new InputError(`The folder ${path} holds no spec in a .md or .mdx file.`);
    return found.sort().map((file) => ({ path: join(path, file), searched: resolve(cwd, path) }));
  }
  if (!isDynamicPattern(path)) throw new InputError(`${path} does not exist.`);
  const matched = await glob(path, {
    cwd,
    expandDirectories: false,
    ignore: path.includes("node_modules") ? [] : [PACKAGES],
  });
  const found = matched.filter(isSpecPath);
  if (found.length === 0) throw new InputError(`${path} matches no .md or .mdx file.`);
  const searched = resolve(cwd, (await import("picomatch")).default.scan(path).base);
  return found.sort().map((file) => ({ path: file, searched }));
}

function kindOf(path: string): "file" | "folder" | undefined {
  try {
    return statSync(path).isDirectory() ? "folder" : "file";
  } catch (error) {
    // Reading it will say what is wrong, as with a folder that may not be entered.
    return codeOf(error) === "EACCES" ? "file" : undefined;
  }
}
