import { DEFAULT_ANSWERS } from "../../commands/create/answers.js";
import { templateNamed } from "../../commands/create/templates.js";
import { datesOf, SUPPORTED_REVISIONS } from "../../mcp/revisions/index.js";
import type { PackageManager } from "../../project/package-manager.js";
import { addCommandOf, toolCommand } from "../add/command-line.js";
import { flagWords, shellWord } from "../shell-word.js";
import type { Choices } from "./choices.js";

/** The commands that make the same project without a question. */
export function commandsOf(
  choices: Choices,
  manager: PackageManager | undefined,
  toolSpec?: string,
  corrections: string[] = [],
): string[] {
  const { dir, from, vendor, name, description, author, workingGroup, mandatory, revisions } =
    choices;
  const unlessUsual = (key: "template" | "kind" | "license") =>
    choices[key] === DEFAULT_ANSWERS[key] ? undefined : choices[key];
  const flags = flagWords({
    from,
    vendor,
    name,
    description,
    author,
    language: choices.languages.length > 0 ? undefined : "none",
    template: unlessUsual("template"),
    kind: unlessUsual("kind"),
    license: unlessUsual("license"),
    workingGroup,
    mandatory,
    noMandatory: !mandatory && templateNamed(choices.template).addon?.mandatory,
    protocol: revisions.length < SUPPORTED_REVISIONS.length ? datesOf(revisions) : undefined,
    toolSpec,
    noInstall: !choices.install,
    noGit: !choices.git,
    yes: true,
  });
  const folder = shellWord(dir.replace(/^-/, "./-"));
  const additions = [
    ...(choices.addons ?? []).map(({ name }) => toolCommand(manager, "add", name)),
    ...(choices.additions ?? []).map((request) => addCommandOf(manager, request)),
    ...corrections,
  ];
  return [
    ["create-mcp-extension", folder, ...flags].join(" "),
    ...(additions.length > 0 ? [`cd ${folder}`, ...additions] : []),
  ];
}
