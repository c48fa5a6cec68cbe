import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Edits } from "../../base/edits.js";
import type { JsonObject } from "../../base/json.js";
import { cleanInstallCommand, isOldPnpm } from "../../project/package-manager.js";
import { readToolTarball, toolTarballPath } from "../../project/vendored-tool.js";
import { isInsideUnrelatedPackage } from "../../project/yarn.js";
import type { LanguageParts, NewProject } from "../language.js";
import { loadCompiled } from "../templates/compiled.js";
import { PACKAGE_FILE } from "./package-json.js";
import { codeTemplates } from "./templates.js";

const PARTS_FOLDER = "_prose/";

export function createPackage(edits: Edits, project: NewProject): LanguageParts {
  const { name, experimental, packageManager } = project;
  const toolSpec = project.toolSpec || `file:${toolTarballPath()}`;
  const context = {
    ...project,
    toolSpec,
    packageName: `${experimental ? "experimental-" : ""}mcp-ext-${name}`,
    packageManager: { ...packageManager, [packageManager.name]: true },
    isOldPnpm: isOldPnpm(packageManager),
    cleanInstall: cleanInstallCommand(packageManager),
    vendored: toolSpec.startsWith("file:vendor/"),
  };
  const files = codeTemplates(project.layers, context, packageManager).renderAll();
  const parts: LanguageParts = {};
  for (const [path, text] of files) {
    if (path.startsWith(PARTS_FOLDER)) parts[path.slice(PARTS_FOLDER.length)] = text.trimEnd();
    else edits.write(path, text);
  }
  if (!project.toolSpec) edits.write(toolTarballPath(), readToolTarball());
  if (needsOwnLockFile(project)) edits.write("yarn.lock", "");
  return parts;
}

/** The package.json of a new project without add-ons, as far as it does not depend on answers. */
export function basePackage(): JsonObject {
  const context = { packageName: "", license: "", toolSpec: "", packageManager: {} };
  return JSON.parse(codeTemplates(["base"], context).render(PACKAGE_FILE));
}

function needsOwnLockFile({ root, packageManager: { name, version } }: NewProject): boolean {
  if (!root || name !== "yarn" || version?.startsWith("1.")) return false;
  return !existsSync(join(root, "yarn.lock")) && isInsideUnrelatedPackage(root);
}

/** The members that an add-on brings to package.json. */
export function addonPackage(addon: string): JsonObject {
  return JSON.parse(String(loadCompiled(`typescript/${addon}`).files[PACKAGE_FILE] ?? "{}"));
}
