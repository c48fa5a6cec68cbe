import { capitalize } from "../../../base/casing.js";
import type { Edits } from "../../../base/edits.js";
import { OwnFiles } from "../../../project/own-files.js";
import type { ShownFeatures } from "../../feature-examples.js";
import { printValue } from "../types/print-value.js";
import { addSettingTo, findWrittenSettings } from "./definition.js";
import { tryEdit } from "./source-edit.js";

/** Settings that an example or a test writes out replace the handler's defaults. */
export function requireSetting(
  edits: Edits,
  { sender, name, example }: ShownFeatures["setting"],
): string[] {
  const create = `create${capitalize(sender)}Extension`;
  const type = `${capitalize(sender)}Settings`;
  const own = new OwnFiles(edits.root);
  const paths = ["examples", "test"]
    .flatMap((folder) => own.list(folder))
    .filter((path) => path.endsWith(".ts"))
    .filter((path) => [create, type].some((word) => edits.readIfPresent(path)?.includes(word)));
  return paths.flatMap((path) => {
    const problem = tryEdit(edits, path, (source) => {
      for (const settings of findWrittenSettings(source, create, type)) {
        addSettingTo(source, settings, name, printValue(example, 50));
      }
    });
    return problem ? `Give \`${name}\` to the ${sender}'s settings in ${path}: ${problem}.` : [];
  });
}
