import { addLanguage } from "../commands/add/language/index.js";
import type { LanguageName } from "../project/manifest.js";
import { packageManagerOf, scriptCommand } from "../project/package-manager.js";
import { printChanges, printNotes } from "./print-changes.js";
import type { Session } from "./session.js";
import { writeOptions } from "./write-options.js";

export async function runAddLanguage(
  session: Session,
  language: LanguageName,
  dryRun?: boolean,
): Promise<void> {
  const packageManager = packageManagerOf(session.env.npm_config_user_agent);
  const { changes, notes } = await addLanguage(language, {
    ...writeOptions(session, { dryRun }),
    packageManager,
  });
  printChanges(session, `${dryRun ? "Would add" : "Added"} ${language}:`, changes, dryRun);
  const next = `Next: run \`${packageManager.name} install\` and \`${scriptCommand(packageManager, "demo")}\`, and see TODO(author) in the handlers.`;
  printNotes(session, dryRun ? notes : [...notes, next]);
}
