import type { JsonValue } from "../../base/json.js";
import { type PackageManager, scriptCommand } from "../../project/package-manager.js";
import { Templates } from "../templates/templates.js";
import { listenerOf, notifierOf } from "./names.js";
import { accessTo, propertyKey } from "./types/print-type.js";
import { printValue } from "./types/print-value.js";

/** Folders of templates/typescript. */
export function codeTemplates(
  names: readonly string[],
  context: object,
  packageManager: PackageManager = { name: "npm" },
): Templates {
  const folders = names.map((name) => `typescript/${name}`);
  return new Templates(folders, context, {
    property: propertyKey,
    access: accessTo,
    listener: listenerOf,
    notifier: notifierOf,
    /** A value as TypeScript, for a place that is indented by `depth` spaces. */
    value: (value: JsonValue, depth: number) => printValue(value, 70, " ".repeat(depth)),
    /** The same, where the line is long already. */
    narrowValue: (value: JsonValue, depth: number) =>
      printValue(value, 50).replaceAll("\n", `\n${" ".repeat(depth)}`),
    run: (script: string, args: unknown) =>
      scriptCommand(packageManager, script, typeof args === "string" ? args : ""),
  });
}
