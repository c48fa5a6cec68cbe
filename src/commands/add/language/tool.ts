import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Edits } from "../../../base/edits.js";
import { readOwnPackageJson } from "../../../base/package-info.js";
import { refuseNewerTool, versionInTarball } from "../../../project/tool-version.js";
import {
  ADOPTED_TOOL,
  BESIDE_ADOPTED_TOOL,
  readToolTarball,
  toolTarballPath,
} from "../../../project/vendored-tool.js";

/** Puts the tool where the package depends on it. The project's own copy may be the one that runs. */
export function moveTool(edits: Edits, { keepsOld }: { keepsOld: boolean }): void {
  const old = join(edits.root, ADOPTED_TOOL);
  const version = versionInTarball(old);
  refuseNewerTool(version);
  const isCurrent = version === readOwnPackageJson().version;
  edits.write(
    toolTarballPath(),
    isCurrent ? readFileSync(old) : readToolTarball("Run the original."),
  );
  if (keepsOld) return;
  edits.remove(ADOPTED_TOOL);
  for (const [path, text] of Object.entries(BESIDE_ADOPTED_TOOL)) {
    if (edits.readIfPresent(path)?.trim() === text.trim()) edits.remove(path);
  }
}
