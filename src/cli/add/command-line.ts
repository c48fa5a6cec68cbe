import type { AnyRequest } from "../../commands/add/addition.js";
import { type PackageManager, scriptCommand } from "../../project/package-manager.js";
import { RUN_ADOPTED_TOOL } from "../../project/vendored-tool.js";
import { flagWords, shellWord } from "../shell-word.js";

/** How a project runs a command of the tool. One without a package has no `manager`. */
export function toolCommand(
  manager: PackageManager | undefined,
  command: string,
  args = "",
): string {
  if (manager) return scriptCommand(manager, command, args);
  return `${RUN_ADOPTED_TOOL} ${command} ${args}`.trimEnd();
}

/** The command that adds the same without a question. */
export function addCommandOf(
  manager: PackageManager | undefined,
  { kind, name, ...flags }: AnyRequest,
): string {
  return toolCommand(manager, "add", [kind, shellWord(name), ...flagWords(flags)].join(" "));
}
