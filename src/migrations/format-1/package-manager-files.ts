import type { Edits } from "../../base/edits.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";

/** Yarn's cache and state. The rest of the folder is meant to be committed. */
const YARN_IGNORES = ".yarn/*\n!.yarn/patches\n!.yarn/plugins\n!.yarn/releases\n";

/** Adds what 0.1.0 left out of the files for pnpm and Yarn. */
export function repairPackageManagerFiles(edits: Edits): void {
  const workspace = edits.readIfPresent("pnpm-workspace.yaml");
  // pnpm before 10.5 refuses the file without `packages`. Only the form that 0.1.0 wrote is extended.
  if (
    workspace &&
    /^allowBuilds:/m.test(workspace) &&
    !/^["']?packages["']?\s*:/m.test(workspace)
  ) {
    edits.write("pnpm-workspace.yaml", append(workspace, "packages: []\n"));
  }

  const ignored = edits.readIfPresent(".gitignore");
  const usesYarn = [".yarnrc.yml", "yarn.lock"].some((path) => edits.readIfPresent(path));
  if (ignored !== undefined && usesYarn && !/^[!/*]*\.yarn\b/m.test(ignored)) {
    edits.write(".gitignore", append(ignored, YARN_IGNORES));
  }
}

function append(text: string, lines: string): string {
  return text + withLineBreaksOf(text, /(^|\n)$/.test(text) ? lines : `\n${lines}`);
}
