import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../base/errors.js";
import { packageRoot, readOwnPackageJson } from "../base/package-info.js";

/** The build packs the rest of the package into this file. */
export const PACKED_TOOL = join(packageRoot, "dist", "vendor.tgz");

/** Where a project keeps its copy of this tool. The registry name is not ours to fetch. */
export function toolTarballPath(): string {
  const { name, version } = readOwnPackageJson();
  return `vendor/${name}-${version}.tgz`;
}

/** The same for a repository without our package, which may ignore vendor/. No workflow has to follow its name. */
export const ADOPTED_TOOL = ".mcp-extension/tool.tgz";

/** How a project without a package runs that copy, from its root. */
export const RUN_ADOPTED_TOOL = `npx --package ./${ADOPTED_TOOL} mcp-extension`;

/** The repository may ignore archives, keep them in LFS, or treat every file as text. */
export const BESIDE_ADOPTED_TOOL = {
  ".mcp-extension/.gitignore": "!*\n",
  ".mcp-extension/.gitattributes": "*.tgz binary !filter\n",
};

/** `advice` is what to do if this is a project's copy, which has no tarball of itself. */
export function readToolTarball(
  advice = `Run the original, or add --tool-spec ./${toolTarballPath()} in that project's folder.`,
): Uint8Array {
  if (existsSync(PACKED_TOOL)) return readFileSync(PACKED_TOOL);
  throw new InputError(
    `This is a project's own copy of the tool, which cannot copy itself. ${advice}`,
  );
}

/** Where an editor finds the JSON Schema of a project's manifest or checks file. */
export function editorSchemaPath(file: "manifest" | "checks"): string {
  return `node_modules/create-mcp-extension/dist/${file}.schema.json`;
}
