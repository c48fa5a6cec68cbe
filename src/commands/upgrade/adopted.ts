import { existsSync } from "node:fs";
import { join } from "node:path";
import { Edits } from "../../base/edits.js";
import { readOwnPackageJson } from "../../base/package-info.js";
import { ADOPTED_TOOL, readToolTarball } from "../../project/vendored-tool.js";
import { refuseNewerTool, versionInTarball } from "./tool.js";

/** An adopted repository has no generated file. All that ages is the copy of the tool. */
export function planAdoptedUpgrade(root: string) {
  const { version } = readOwnPackageJson();
  const plan = { edits: new Edits(root), root, version, hasPackage: false, notes: [] as string[] };
  const tarball = join(root, ADOPTED_TOOL);
  if (!existsSync(tarball)) return { ...plan, notes: [`There is no ${ADOPTED_TOOL} to replace.`] };
  const current = versionInTarball(tarball);
  refuseNewerTool(current);
  if (current === version) return plan;
  plan.edits.write(ADOPTED_TOOL, readToolTarball("Run `upgrade` from the original."));
  const note =
    "Run `mcp-extension lint`. If new rules report old text, fix it or record it with --update-baseline.";
  return { ...plan, notes: [note] };
}
