import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ADDON_NAMES } from "../src/addons/index.js";
import { listFiles } from "../src/base/list-files.js";
import { packageRoot, readOwnPackageJson } from "../src/base/package-info.js";
import { syntaxChecksumOf } from "../src/emit/typescript/code/syntax-checksum.js";
import { builtRuntimePath, GENERATED_FOLDER } from "../src/emit/typescript/runtime/files.js";
import { stamp } from "../src/emit/typescript/runtime/stamp.js";

/** Each source folder, and its place in a project. In both, an add-on is a folder of its name. */
const SOURCES = {
  "src/runtime": `${GENERATED_FOLDER}/runtime`,
  "src/emit/typescript/runtime/bindings": GENERATED_FOLDER,
};

/** Stamps the runtime's files here, so that `create` has only to copy them. */
export function buildRuntime(): void {
  const { version } = readOwnPackageJson();
  const stamped = (code: string) => stamp(code, version, syntaxChecksumOf(code));
  const files = Object.entries(SOURCES).flatMap(([source, target]) =>
    listFiles(join(packageRoot, source), "").map((path) => ({
      part: ADDON_NAMES.find((addon) => path.startsWith(`${addon}/`)) ?? "base",
      path: `${target}/${path}`,
      text: stamped(readFileSync(join(packageRoot, source, path), "utf8")),
    })),
  );
  for (const part of ["base", ...ADDON_NAMES] as const) {
    const own = files.filter((file) => file.part === part).map(({ path, text }) => [path, text]);
    mkdirSync(dirname(builtRuntimePath(part)), { recursive: true });
    writeFileSync(builtRuntimePath(part), JSON.stringify(Object.fromEntries(own)));
  }
}
