import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { create } from "tar";
import { packageRoot, readOwnPackageJson } from "../src/base/package-info.js";
import { PACKED_TOOL } from "../src/project/vendored-tool.js";

/** Packs the built tool for projects' vendor/, without the scripts that would build it again. */
export function packTool(): void {
  const { scripts: _scripts, devDependencies: _dev, ...manifest } = readOwnPackageJson();
  const cwd = mkdtempSync(join(tmpdir(), "mcp-extension-vendor-"));
  for (const path of ["LICENSE", ...manifest.files]) {
    cpSync(join(packageRoot, path), join(cwd, "package", path), { recursive: true });
  }
  writeFileSync(join(cwd, "package/package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  create(
    { cwd, file: PACKED_TOOL, sync: true, gzip: { level: 9 }, portable: true, noMtime: true },
    ["package"],
  );
  rmSync(cwd, { recursive: true });
}
