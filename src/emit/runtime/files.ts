import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../base/package-info.js";
import type { Addon } from "../../project/manifest.js";

export const GENERATED_FOLDER = "src/generated";

/** Where the build puts the finished files of an add-on, or those that every project has. */
export function builtRuntimePath(part: Addon | "base"): string {
  return join(packageRoot, "dist", "runtime", `${part}.json`);
}

/** The runtime and the modules that bind it to the extension, by their paths in the project. */
export function runtimeFiles(addons: readonly Addon[] = []): Map<string, string> {
  return new Map(
    ["base" as const, ...addons].flatMap((part) =>
      Object.entries<string>(JSON.parse(readFileSync(builtRuntimePath(part), "utf8"))),
    ),
  );
}
