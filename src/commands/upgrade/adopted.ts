import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Edits } from "../../base/edits.js";
import { readOwnPackageJson } from "../../base/package-info.js";
import { refuseNewerTool, versionInTarball } from "../../project/tool-version.js";
import { ADOPTED_TOOL, readToolTarball } from "../../project/vendored-tool.js";

/** Replaces the copy of the tool in a repository without our package. */
export function updateAdoptedTool(edits: Edits, hasBaseline: boolean): string[] {
  const tarball = join(edits.root, ADOPTED_TOOL);
  if (!existsSync(tarball)) return [`There is no ${ADOPTED_TOOL} to replace.`];
  const current = versionInTarball(tarball);
  refuseNewerTool(current);
  if (current === readOwnPackageJson().version) return [];
  edits.write(ADOPTED_TOOL, readToolTarball("Run `upgrade` from the original."));
  const otherwise = hasBaseline ? " or record it with --update-baseline" : "";
  return [`Run \`mcp-extension lint\`. If new rules report old text, fix it${otherwise}.`];
}
