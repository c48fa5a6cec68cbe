import type { AnyRequest } from "../../commands/add/addition.js";
import { type PackageManager, scriptCommand } from "../../project/package-manager.js";
import { flagWords, shellWord } from "../shell-word.js";

/** The command that adds the same without a question. */
export function addCommandOf(
  manager: PackageManager,
  { kind, name, ...flags }: AnyRequest,
): string {
  return scriptCommand(manager, "add", [kind, shellWord(name), ...flagWords(flags)].join(" "));
}
