import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, relative, resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { writeFiles } from "../../base/write-files.js";
import { identifierOf } from "../../commands/create/answers.js";
import { findCollisions } from "../../commands/create/collisions.js";
import { planProject } from "../../commands/create/plan.js";
import {
  installedPaths,
  type PackageManager,
  packageManagerOf,
  scriptCommand,
} from "../../project/package-manager.js";
import { printable } from "../../report/printable.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { colors, print, printError } from "../terminal.js";
import { today } from "../today.js";
import { type Choices, completeChoices, type Given, readFlags } from "./choices.js";
import { initializeGit, install } from "./set-up.js";

interface CreateFlags extends Given {
  yes?: boolean;
  dryRun?: boolean;
  toolSpec?: string;
}

export async function runCreate(flags: CreateFlags): Promise<ExitCode> {
  const { dir, install: wantsInstall, git: wantsGit, ...answers } = await choose(flags);
  // No shell expands the tilde in the answer to a question.
  const root = resolve(dir.replace(/^~(?=$|[\\/])/, homedir));
  const packageManager = packageManagerOf(process.env.npm_config_user_agent);
  const files = await planProject(answers, {
    packageManager,
    toolSpec: flags.toolSpec && toolSpecFrom(root, flags.toolSpec),
    today: today(),
  });

  const paths = files.map(({ path }) => path);
  const reserved = wantsInstall ? installedPaths(packageManager) : [];
  const collisions = findCollisions(root, [...paths, ...reserved]);
  if (collisions.length > 0) {
    const list = collisions.map((path) => `  ${path}\n`).join("");
    throw new InputError(
      `${dir} already holds:\n${list}Nothing was written. Choose another folder.`,
    );
  }

  const what = `${colors.bold(identifierOf(answers))} in ${printable(dir)}`;
  if (flags.dryRun) {
    print(`Would create ${what}:\n${paths.map((path) => `  ${path}`).join("\n")}`);
    return EXIT.clean;
  }
  writeFiles(root, files);
  print(`Created ${what} (${files.length} files).`);
  if (wantsGit) print(printable(initializeGit(root)));

  if (wantsInstall) print(`Installing dependencies with ${packageManager.name}...`);
  const outcome = wantsInstall ? await install(root, packageManager) : "skipped";
  if (outcome === "failed" || outcome === "interrupted") {
    printError(`\nThe install ${outcome === "failed" ? "failed" : "was interrupted"}.`);
    printError(`The project is complete: run \`${packageManager.name} install\` in it to go on.`);
  }
  printNextSteps(root, answers.name, packageManager, outcome === "installed");
  if (outcome === "interrupted") return EXIT.cancelled;
  return outcome === "failed" ? EXIT.couldNotRun : EXIT.clean;
}

async function choose(flags: CreateFlags): Promise<Choices> {
  const canAsk = process.stdin.isTTY === true && process.stdout.isTTY === true;
  const given = readFlags(flags, canAsk);
  if (!canAsk) return completeChoices(given);
  const { askChoices } = await import("./questions.js");
  return askChoices(given, { typedVendor: flags.vendor, takeDefaults: flags.yes === true });
}

/** A relative path was typed from here, but the package manager reads it from the project. */
function toolSpecFrom(root: string, spec: string): string {
  const path = spec.replace(/^file:/, "");
  const isPath = /^(file:|\.)|\.tgz$/.test(spec) && !isAbsolute(path) && existsSync(path);
  return isPath ? `file:${relative(root, path).replaceAll("\\", "/")}` : spec;
}

function printNextSteps(root: string, name: string, manager: PackageManager, installed: boolean) {
  const folder = relative(".", root);
  const scripts = Object.entries({
    demo: "watch a client and a server talk",
    test: "run both on every protocol revision",
    lint: "see what is left for you to write",
  }).map(([script, purpose]) => `${scriptCommand(manager, script)}  ${colors.dim(`# ${purpose}`)}`);
  const steps = [
    ...(folder ? [`cd ${shellWord(folder.startsWith("../../") ? root : folder)}`] : []),
    ...(installed ? [] : [`${manager.name} install`]),
    ...scripts,
  ];
  print(`\nNext steps:\n${steps.map((step) => `  ${step}`).join("\n")}\n`);
  print(`Then reshape specification/draft/${name}.md. README.md shows how.`);
}

function shellWord(path: string): string {
  const word = printable(path.replace(/^-/, "./-"));
  if (/^[\w./-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
