import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { AddonName } from "../../../addons/index.js";
import { packageRoot } from "../../../base/package-info.js";
import { type Wiring, wiringFiles } from "./wiring.js";

export const GENERATED_FOLDER = "src/generated";

export const TYPES_PATH = `${GENERATED_FOLDER}/types.ts`;

export const EXAMPLES_PATH = `${GENERATED_FOLDER}/examples.ts`;

/** What the tests, the examples and the scripts run on. The package's build leaves it out. */
export const HARNESS_FOLDER = `${GENERATED_FOLDER}/harness`;

/** Where the build puts the finished files of an add-on, or those that every project has. */
export function builtRuntimePath(part: AddonName | "base"): string {
  return join(packageRoot, "dist", "runtime", `${part}.json`);
}

/** The runtime and the modules that bind it to the extension, by their paths in the project. */
export function runtimeFiles(
  addons: readonly AddonName[] = [],
  wiring: Wiring = { modules: [], required: [] },
): Map<string, string> {
  const built = ["base" as const, ...addons].flatMap((part) =>
    Object.entries<string>(JSON.parse(readFileSync(builtRuntimePath(part), "utf8"))),
  );
  const printed = wiringFiles(wiring).map(
    ([name, text]) => [`${GENERATED_FOLDER}/${name}`, text] as const,
  );
  return new Map([...built, ...printed]);
}
