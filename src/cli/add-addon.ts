import { type AddonName, addonNamed } from "../addons/index.js";
import { InputError } from "../base/errors.js";
import { addAddon } from "../commands/add/addon/index.js";
import { scriptCommand } from "../project/package-manager.js";
import { printChanges, printNotes } from "./print-changes.js";
import type { Session } from "./session.js";
import { writeOptions } from "./write-options.js";

export async function runAddAddon(
  session: Session,
  addon: AddonName,
  name: string | undefined,
  { dryRun, ...others }: { dryRun?: boolean },
): Promise<void> {
  const hasOthers = Object.values(others)
    .flat()
    .some((value) => value !== undefined);
  if (name !== undefined || hasOthers) {
    throw new InputError(`add ${addon} takes no name, and no option but --dry-run.`);
  }
  const { changes, notes, packageManager } = await addAddon(
    addonNamed(addon),
    writeOptions(session, { dryRun }),
  );
  printChanges(session, `${dryRun ? "Would add" : "Added"} the ${addon} add-on:`, changes, dryRun);
  const next = `Next: run \`${packageManager.name} install\` and \`${scriptCommand(packageManager, "demo")}\`. The README has a new section.`;
  printNotes(session, dryRun ? notes : [...notes, next]);
}
