import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { createTar } from "nanotar";
import { packageRoot, readOwnPackageJson } from "../package-info.js";

/** Where a project keeps its copy of this tool. The registry name is not ours to fetch. */
export function toolTarballPath(): string {
  const { name, version } = readOwnPackageJson();
  return `vendor/${name}-${version}.tgz`;
}

/** Packs the running copy of this tool, without the scripts that would try to build it again. */
export function packTool(): Promise<Uint8Array> {
  const { scripts: _scripts, devDependencies: _dev, ...manifest } = readOwnPackageJson();
  const entries = [
    { path: "package.json", data: `${JSON.stringify(manifest, null, 2)}\n` },
    ...["LICENSE", ...manifest.files].flatMap(listFiles).map((path) => ({
      path,
      data: readFileSync(join(packageRoot, path)),
    })),
  ];
  // A fixed time gives the same bytes, and so the same lock file entry, on every machine.
  const tar = createTar(
    entries.map(({ path, data }) => ({
      name: `package/${path}`,
      data,
      attrs: { mode: path.startsWith("bin/") ? "755" : "644", mtime: 0 },
    })),
  );
  // One chunk lets the thread pool finish the job while the main thread renders.
  return promisify(gzip)(tar, { chunkSize: tar.length });
}

function listFiles(path: string): string[] {
  const absolute = join(packageRoot, path);
  if (!statSync(absolute).isDirectory()) return [path];
  return readdirSync(absolute)
    .sort()
    .flatMap((entry) => listFiles(`${path}/${entry}`));
}
