import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { create, extract } from "tar";
import { repositoryRoot, tempFolder } from "./run.js";

export const OLD_TOOL = "vendor/create-mcp-extension-0.1.0.tgz";

/** A project that 0.1.0 wrote, as test/stored/README.md describes it. Gives its folder. */
export function oldProject(template = "basic") {
  const cwd = tempFolder();
  const file = join(repositoryRoot, "test/stored/0.1.0-projects.tar.gz");
  extract({ file, cwd, strip: 1, sync: true }, [template]);
  putToolTarball(cwd, OLD_TOOL, "0.1.0");
  return cwd;
}

/** A project that 0.2.0 wrote, as test/stored/README.md describes it. Gives its folder. */
export function format2Project(name) {
  const cwd = tempFolder();
  const file = join(repositoryRoot, "test/stored/0.2.0-projects.tar.br");
  extract({ file, cwd, strip: 1, sync: true }, [name]);
  if (name !== "adopted") putToolTarball(cwd, "vendor/create-mcp-extension-0.2.0.tgz", "0.2.0");
  return cwd;
}

/** Stands in for a packed tool of that version. It holds only a package.json. */
export function putToolTarball(root, path, version) {
  const manifest = JSON.stringify({ name: "create-mcp-extension", version });
  const cwd = tempFolder({ "package/package.json": manifest });
  mkdirSync(dirname(join(root, path)), { recursive: true });
  create({ cwd, file: join(root, path), sync: true, gzip: true }, ["package"]);
}

/** The repository with 0.2.0's baseline for each lint rule. Gives its folder. */
export function format2Baselines() {
  const cwd = tempFolder();
  const file = join(repositoryRoot, "test/stored/0.2.0-lint-baselines.tar.br");
  extract({ file, cwd, strip: 1, sync: true });
  return cwd;
}
