import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { Header } from "tar/header";
import { packageRoot, readOwnPackageJson } from "../package-info.js";

const BLOCK = 512;

/** Where a project keeps its copy of this tool. The registry name is not ours to fetch. */
export function toolTarballPath(): string {
  const { name, version } = readOwnPackageJson();
  return `vendor/${name}-${version}.tgz`;
}

/** Packs the running copy of this tool, without the scripts that would try to build it again. */
export function packTool(): Promise<Uint8Array> {
  const { scripts: _scripts, devDependencies: _dev, ...manifest } = readOwnPackageJson();
  const tar = Buffer.concat([
    ...tarEntry("package.json", Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`)),
    ...["LICENSE", ...manifest.files]
      .flatMap(listFiles)
      .flatMap((path) => tarEntry(path, readFileSync(join(packageRoot, path)))),
    Buffer.alloc(2 * BLOCK),
  ]);
  // One chunk lets the thread pool finish the job while the main thread renders.
  return promisify(gzip)(tar, { chunkSize: tar.length });
}

function tarEntry(path: string, data: Buffer): Buffer[] {
  const header = Buffer.alloc(BLOCK);
  // No time or owner: the same tool gives the same archive on every machine.
  const mode = path.startsWith("bin/") ? 0o755 : 0o644;
  new Header({ path: `package/${path}`, type: "File", size: data.length, mode }).encode(header);
  return [header, data, Buffer.alloc((BLOCK - (data.length % BLOCK)) % BLOCK)];
}

function listFiles(path: string): string[] {
  const absolute = join(packageRoot, path);
  if (!statSync(absolute).isDirectory()) return [path];
  return readdirSync(absolute)
    .sort()
    .flatMap((entry) => listFiles(`${path}/${entry}`));
}
