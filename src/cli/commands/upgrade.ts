import { defineCommand } from "../command.js";
import { DRY_RUN } from "../flags.js";
import { printChanges, printNotes } from "../print-changes.js";
import type { Session } from "../session.js";
import { writeOptions } from "../write-options.js";

export const upgrade = defineCommand({
  name: "upgrade",
  summary: "Bring the project to this version of the tool",
  flags: {
    dryRun: DRY_RUN,
    checks: { help: "Also add the checks file that verify reads" },
    force: { help: "Discard edits to regions" },
    install: { negation: "Do not install dependencies afterwards", default: true },
  },
  async run(session, { dryRun, install, checks, force }) {
    const { upgrade } = await import("../../commands/upgrade/index.js");
    const { root, version, changes, notes, hasPackage } = await upgrade(
      writeOptions(session, { dryRun }),
      { addsChecks: checks, force },
    );
    if (changes.length === 0) {
      session.print(`The project is at create-mcp-extension ${version} already.`);
    } else {
      const summary = `${dryRun ? "Would upgrade" : "Upgraded"} the project to create-mcp-extension ${version}:`;
      printChanges(session, summary, changes, dryRun);
    }
    const needsInstall = changes.some(({ path }) => path === "package.json");
    if (hasPackage && !dryRun) await installOrAdvise(session, root, install, needsInstall);
    // Last, so that the package manager's output does not bury them.
    printNotes(session, notes);
  },
});

async function installOrAdvise(session: Session, root: string, wanted: boolean, needed: boolean) {
  const { packageManagerIn } = await import("../../project/package-manager.js");
  const manager = packageManagerIn(root, session.env.npm_config_user_agent);
  const advice = `Run \`${manager.name} install\` to bring the dependencies and the lock file in line.`;
  if (!wanted) {
    if (needed) session.print(`\n${advice}`);
    return;
  }
  const { install } = await import("../install.js");
  session.print(`\nInstalling dependencies with ${manager.name}...`);
  const failure = await install(root, manager, session.env);
  if (!failure) return;
  session.printError(`The files are upgraded. ${failure.advice}`);
  session.exitCode = failure.exitCode;
}
