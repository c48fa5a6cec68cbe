import { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import type { WriteOptions } from "../../base/transaction.js";
import { updateChecks } from "../../emit/documents/checks/update.js";
import { regenerate, regenerateDocuments } from "../../emit/regenerate.js";
import { findUnmetImport } from "../../emit/typescript/code/imports.js";
import { hasHandlers, runtimeProblems } from "../../emit/typescript/runtime/refresh.js";
import { editProject } from "../../project/edit-project.js";
import type { Addon } from "../../project/manifest.js";
import { packageManagerIn } from "../../project/package-manager.js";
import { releaseDates } from "../../project/project.js";
import { clearReleasedAcceptances } from "../check/released-acceptances.js";
import { applyAddon } from "./add-on.js";
import { addVerifyScript } from "./verify-script.js";

/** Gives an existing project an add-on. */
export function addAddon(addon: Addon, options: WriteOptions) {
  return editProject(options, async (original) => {
    const edits = new Edits(original.root);
    if (!hasHandlers(edits)) {
      throw new InputError("An add-on needs a package.json, and handlers in src/ to build on.");
    }
    // A region without a checksum can only be told from an edited one before its source changes.
    regenerateDocuments(original, edits);
    const packageManager = packageManagerIn(original.root);
    const { project, paths, notes, written } = applyAddon(original, edits, addon, packageManager);
    regenerate(project, edits);
    updateChecks(project, edits, written);
    if (addon === "auth") notes.push(...addVerifyScript(edits, [addon]));

    notes.push(...paths.flatMap((path) => checkImports(edits, path)));
    notes.push(...(await clearReleasedAcceptances(original, edits)));
    notes.push(...runtimeProblems(edits, project.manifest));
    if (addon === "auth") {
      const run =
        releaseDates(project).length > 0 ? "Run" : "If anyone uses the extension already, run";
      notes.push(
        `This is a breaking change, and \`check\` reports it: over HTTP, servers now refuse clients without a token. ${run} \`bump\`; otherwise record it with \`check --accept\`.`,
      );
    }
    return { edits, notes, packageManager };
  });
}

/** The author may have removed what a file imports. A test is then left out, to keep the build. */
function checkImports(edits: Edits, path: string): string[] {
  if (!path.endsWith(".ts")) return [];
  const need = findUnmetImport(path, edits.read(path), (module) => edits.readIfPresent(module));
  if (!need) return [];
  if (!path.startsWith("test/")) return [`${path} needs ${need}. Correct its import.`];
  edits.remove(path);
  return [`${path} was left out, because it needs ${need}.`];
}
