import { execSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const EMITTED = "dist/all-types";
const PUBLISHED = "dist/types";

/**
 * tsc describes every module. The package needs only those that the library's types reach. Users
 * may lack Node's types, so an export in those modules that needs them is marked as internal.
 */
export function writeDeclarations(): void {
  execSync(`tsc -p tsconfig.build.json --outDir ${EMITTED}`, { stdio: "inherit" });
  const reached = new Set(["index.d.ts"]);
  for (const file of reached) {
    const text = readFileSync(join(EMITTED, file), "utf8");
    mkdirSync(dirname(join(PUBLISHED, file)), { recursive: true });
    writeFileSync(join(PUBLISHED, file), text);
    for (const [, module] of text.matchAll(/(?:from |import\()"(\.[^"]+)\.js"/g)) {
      reached.add(join(dirname(file), `${module}.d.ts`));
    }
  }
  rmSync(EMITTED, { recursive: true });
}
