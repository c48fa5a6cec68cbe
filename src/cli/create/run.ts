import { homedir } from "node:os";
import { relative } from "node:path";
import { InputError } from "../../base/errors.js";
import { identifierOf } from "../../commands/create/answers.js";
import type { Start } from "../../commands/create/from/start.js";
import { create } from "../../commands/create/index.js";
import { SUPPORTED_REVISIONS } from "../../mcp/revisions/index.js";
import { schemaPath } from "../../project/layout.js";
import { hasPackage } from "../../project/manifest.js";
import { type PackageManager, packageManagerOf } from "../../project/package-manager.js";
import { GUIDE, SECOND_GUIDE } from "../../project/project.js";
import { printable } from "../../report/printable.js";
import { toolCommand } from "../add/command-line.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { install } from "../install.js";
import type { Session } from "../session.js";
import { shellWord } from "../shell-word.js";
import { today } from "../today.js";
import { writeOptions } from "../write-options.js";
import type { AuthorsFile } from "./authors-file.js";
import {
  type Choices,
  completeChoices,
  type Given,
  readFlags,
  readLanguages,
  revisionsDated,
} from "./choices.js";

interface CreateFlags extends Given {
  protocol?: string[];
  language?: string[];
  yes?: boolean;
  dryRun?: boolean;
  toolSpec?: string;
}

export async function runCreate(session: Session, flags: CreateFlags): Promise<ExitCode> {
  const { colors, print, printError } = session;
  const from = flags.from === undefined ? undefined : await readFrom(session, flags.from, flags);
  const choices = await choose(session, flags, from);
  const start = from?.plan(identifierOf(choices));
  const {
    from: _path,
    dir,
    install: mayInstall,
    git,
    additions,
    addons,
    revisions,
    languages,
    ...answers
  } = choices;
  const packageManager = packageManagerOf(session.env.npm_config_user_agent);
  const scriptRunner = hasPackage(choices) ? packageManager : undefined;
  if (flags.toolSpec !== undefined && !scriptRunner) {
    throw new InputError("--tool-spec is for package.json, which only a TypeScript project has.");
  }
  const wantsInstall = mayInstall && scriptRunner !== undefined;
  const { root, paths, notes } = await create({
    ...writeOptions(session, flags),
    // No shell expands the tilde in the answer to a question.
    dir: dir.replace(/^~(?=$|[\\/])/, homedir),
    answers,
    start,
    additions,
    addons,
    revisions,
    languages,
    packageManager,
    toolSpec: flags.toolSpec,
    today: today(),
    willInstall: wantsInstall,
    git,
  });

  const what = `${colors.bold(identifierOf(answers))} in ${printable(dir)}`;
  if (flags.dryRun) {
    print(`Would create ${what}:\n${paths.map((path) => `  ${path}`).join("\n")}`);
    return EXIT.clean;
  }
  print(`Created ${what} (${paths.length} files).`);
  from?.report(scriptRunner);
  for (const note of notes) print(printable(note));
  if (session.canAsk && !flags.yes) {
    const commands = (await import("./command-lines.js")).commandsOf(
      choices,
      scriptRunner,
      flags.toolSpec,
      from?.corrections(scriptRunner),
    );
    print(`\nThe same without questions:\n${commands.map((each) => `  ${each}\n`).join("")}`);
  }

  if (wantsInstall) print(`Installing dependencies with ${packageManager.name}...`);
  const failure = wantsInstall ? await install(root, packageManager, session.env) : undefined;
  if (failure) printError(`\nThe project's files are complete. ${failure.advice}`);
  printNextSteps(
    session,
    root,
    { paths, keptSpec: from?.start.spec !== undefined },
    scriptRunner,
    !wantsInstall,
  );
  return failure?.exitCode ?? EXIT.clean;
}

async function readFrom(session: Session, path: string, { template = "blank" }: CreateFlags) {
  if (template !== "blank") {
    throw new InputError(
      "--from takes the place of a template. Leave out --template: `add` gives the project an add-on afterwards.",
    );
  }
  const { AuthorsFile } = await import("./authors-file.js");
  return new AuthorsFile(session, path);
}

/** A flag wins over what the author's file states. */
async function choose(session: Session, flags: CreateFlags, from?: AuthorsFile): Promise<Choices> {
  const { canAsk } = session;
  const given = {
    ...from?.start.answers,
    ...readFlags(session, flags, canAsk),
    revisions: givenRevisions(flags, from?.start),
    languages: readLanguages(flags.language),
  };
  if (!canAsk) return completeChoices(session, given);
  const { askChoices } = await import("./questions.js");
  return askChoices(session, given, {
    typedVendor: flags.vendor,
    takeDefaults: flags.yes === true,
    from,
  });
}

function givenRevisions({ protocol = [] }: CreateFlags, from?: Start): Given["revisions"] {
  if (!from?.spec) return protocol.length > 0 ? revisionsDated(protocol) : undefined;
  const { name, claims } = from.spec;
  if (protocol.length > 0) {
    throw new InputError(
      `--from keeps ${name} as it is, so --protocol cannot change what it claims. Name the versions in a line under its title: "Protocol versions: ${protocol.join(", ")}".`,
    );
  }
  return claims.length > 0 ? claims : SUPPORTED_REVISIONS;
}

function printNextSteps(
  { cwd, colors, print }: Session,
  root: string,
  { paths, keptSpec }: { paths: string[]; keptSpec: boolean },
  manager: PackageManager | undefined,
  skippedInstall: boolean,
) {
  const folder = relative(cwd, root);
  const commands: Array<[command: string, args: string, purpose: string]> = manager
    ? [
        ["demo", "", "watch a client and a server talk"],
        ["test", "", "run both against each other"],
        ["add", "--help", "add settings, messages and add-ons"],
      ]
    : [
        ["mock", "--http 0", "serve it from the schema, until Ctrl-C"],
        ["add", "--help", "add settings and messages"],
      ];
  commands.push(["lint", "", "see what is left for you to write"]);
  const scripts = commands.map(
    ([command, args, purpose]) =>
      `${toolCommand(manager, command, args)}  ${colors.dim(`# ${purpose}`)}`,
  );
  const steps = [
    ...(folder
      ? [`cd ${shellWord(folder.startsWith("../../") ? root : folder.replace(/^-/, "./-"))}`]
      : []),
    ...(manager && skippedInstall ? [`${manager.name} install`] : []),
    ...scripts,
  ];
  print(`\nNext steps:\n${steps.map((step) => `  ${step}`).join("\n")}\n`);
  const guide = paths.includes(SECOND_GUIDE) ? SECOND_GUIDE : GUIDE;
  const spec = paths.find((path) => /^specification\/.*\.mdx?$/.test(path));
  const task = keptSpec ? `check ${schemaPath()} against ${spec}` : `write ${spec}`;
  print(`Then ${task}. ${guide} shows how.`);
}
