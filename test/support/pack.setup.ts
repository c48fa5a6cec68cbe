import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Packs the built package once, before any test file starts. */
export default function setup({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), "mcp-extension-pack-"));
  execFileSync("npm", ["pack", "--ignore-scripts", "--pack-destination", folder], {
    stdio: "pipe",
  });
  provide("tarball", join(folder, readdirSync(folder)[0]));
  provide("installs", folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
