import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** This file and the bundle lie two folders below the package's root. */
export const packageRoot = fileURLToPath(new URL("../..", import.meta.url));

export interface PackageJson {
  name: string;
  version: string;
  files: string[];
  [field: string]: unknown;
}

export function readOwnPackageJson(): PackageJson {
  return JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8"));
}
