import type { KnownAddon } from "../../../addons/index.js";
import { Edits } from "../../../base/edits.js";
import type { WriteOptions } from "../../../base/transaction.js";
import { updateChecks } from "../../../emit/documents/checks/update.js";
import { catchUp } from "../../../emit/follow/follow.js";
import { recordSchema } from "../../../emit/follow/state.js";
import { codeProblems, loadEditors } from "../../../emit/languages.js";
import { regenerate } from "../../../emit/regenerate.js";
import { editProject } from "../../../project/edit-project.js";
import { packageManagerIn } from "../../../project/package-manager.js";
import { releaseDates } from "../../../project/project.js";
import { clearStaleAcceptances } from "../../check/stale-acceptances.js";
import { applyAddon } from "./apply.js";

/** Gives an existing project an add-on. */
export function addAddon(addon: KnownAddon, options: WriteOptions) {
  return editProject(options, async (original) => {
    const edits = new Edits(original.root);
    const caughtUp = await catchUp(original, edits);
    const packageManager = packageManagerIn(original.root);
    const { project, paths, notes, written } = applyAddon(original, edits, addon, packageManager);
    regenerate(project, edits);
    recordSchema(project, edits);
    updateChecks(project, edits, written);
    for (const editor of await loadEditors(project)) {
      if (addon.replacesVerifyScript) notes.push(...editor.addVerifyScript(project, edits));
      notes.push(...editor.checkImports(edits, paths));
    }
    notes.push(...(await clearStaleAcceptances(original, edits)));
    notes.push(...codeProblems(project, edits));
    if (addon.breakingChange) {
      const run =
        releaseDates(project).length > 0 ? "Run" : "If anyone uses the extension already, run";
      notes.push(
        `This is a breaking change, and \`check\` reports it: ${addon.breakingChange}. ${run} \`bump\`; otherwise record it with \`check --accept\`.`,
      );
    }
    return { edits, notes: [...caughtUp, ...notes], packageManager };
  });
}
