import type { Edits } from "../../../base/edits.js";
import type { ShownFeature } from "../../feature-examples.js";
import { type CodeEditor, UneditableCode } from "../../language.js";
import { alterCode, findLeftovers, hasCodeFor, removeCode } from "./follow-code.js";
import { applyChanges } from "./handler-files.js";
import { changesFor } from "./handlers.js";
import { checkImportsOf } from "./imports.js";
import { prepareRename } from "./rename.js";
import { requireSetting } from "./require-setting.js";
import { addTests } from "./tests.js";
import { addVerifyScript } from "./verify-script.js";

export const editor: CodeEditor = {
  addHandlers,
  addTests,
  alterCode,
  removeCode,
  findLeftovers,
  requireSetting,
  prepareRename,
  addVerifyScript,
  checkImports: (edits, paths) => paths.flatMap((path) => checkImportsOf(edits, path)),
};

function addHandlers(
  edits: Edits,
  features: readonly ShownFeature[],
  mayExist = false,
): UneditableCode[] {
  const planned = features.map((feature) => ({ feature, changes: changesFor(feature) }));
  const unmade = applyChanges(
    edits,
    planned.flatMap(({ changes }) => changes),
  );
  return planned.flatMap(({ feature, changes }) => {
    const problems = changes.flatMap((change) => {
      const problem = unmade.get(change);
      return problem && !(mayExist && hasCodeFor(edits, change)) ? problem : [];
    });
    if (problems.length === 0) return [];
    const steps = changes.flatMap(({ side, byHand }) =>
      byHand.map(({ where, code }) => ({ where: `In the ${side}, add ${where}`, code })),
    );
    return new UneditableCode(problems.join("\n"), feature.kind, steps);
  });
}
