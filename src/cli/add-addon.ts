import { type AddonName, addonNamed } from "../addons/index.js";
import { addAddon } from "../commands/add/addon/index.js";
import { scriptCommand } from "../project/package-manager.js";
import { printChanges, printNotes } from "./print-changes.js";
import type { Session } from "./session.js";
import { writeOptions } from "./write-options.js";

export async function runAddAddon(
  session: Session,
  addon: AddonName,
  dryRun?: boolean,
): Promise<void> {
  const { changes, notes, packageManager } = await addAddon(
    addonNamed(addon),
    writeOptions(session, { dryRun }),
  );
  printChanges(session, `${dryRun ? "Would add" : "Added"} the ${addon} add-on:`, changes, dryRun);
  const next = `Next: run \`${packageManager.name} install\` and \`${scriptCommand(packageManager, "demo")}\`. The README has a new section.`;
  printNotes(session, dryRun ? notes : [...notes, next]);
}
