import { capitalize } from "../../../base/casing.js";
import type { Edits } from "../../../base/edits.js";
import { groupBy } from "../../../base/group-by.js";
import { OwnFiles } from "../../../project/own-files.js";
import type { ShownFeatures } from "../../feature-examples.js";
import { printValue } from "../types/print-value.js";
import { addSettingTo, findWrittenSettings } from "./definition.js";
import { type SourceEdit, tryEdits } from "./source-edit.js";

/** Settings that an example or a test writes out replace the handler's defaults. */
export function requireSettings(
  edits: Edits,
  settings: ReadonlyArray<ShownFeatures["setting"]>,
): string[] {
  return [...groupBy(settings, ({ sender }) => sender)].flatMap(([sender, due]) => {
    const create = `create${capitalize(sender)}Extension`;
    const type = `${capitalize(sender)}Settings`;
    const own = new OwnFiles(edits.root);
    const paths = ["examples", "test"]
      .flatMap((folder) => own.list(folder))
      .filter((path) => path.endsWith(".ts"))
      .filter((path) => [create, type].some((word) => edits.readIfPresent(path)?.includes(word)));
    const changes = due.map(({ name, example }) => (source: SourceEdit) => {
      for (const written of findWrittenSettings(source, create, type)) {
        addSettingTo(source, written, name, printValue(example, 50));
      }
    });
    return paths.flatMap((path) =>
      tryEdits(edits, path, changes).flatMap((problem, at) =>
        problem
          ? `Give \`${due[at]?.name}\` to the ${sender}'s settings in ${path}: ${problem}.`
          : [],
      ),
    );
  });
}
