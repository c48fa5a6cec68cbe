import type { Edits } from "../../../base/edits.js";
import type { ShownFeature } from "../../feature-examples.js";
import { type CodeEditor, UneditableCode } from "../../language.js";
import { alterCode } from "./alter-code.js";
import { findWritten } from "./entries.js";
import { applyChanges } from "./handler-files.js";
import { changesFor } from "./handlers.js";
import { checkImportsOf } from "./imports.js";
import { findLeftovers, removeCode } from "./remove-code.js";
import { prepareRename } from "./rename.js";
import { requireSettings } from "./require-setting.js";
import { PresentEntries } from "./take-out.js";
import { addTests } from "./tests.js";
import { addVerifyScript } from "./verify-script.js";

export const editor: CodeEditor = {
  addHandlers,
  addTests,
  alterCode,
  removeCode,
  findLeftovers,
  requireSettings,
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
  const present = new PresentEntries(edits);
  return planned.flatMap(({ feature, changes }) => {
    const problems = changes.flatMap((change) => {
      const problem = unmade.get(change);
      return problem && !(mayExist && present.of(findWritten(change)).length > 0) ? problem : [];
    });
    if (problems.length === 0) return [];
    const steps = changes.flatMap(({ side, byHand }) =>
      byHand.map(({ where, code }) => ({ where: `In the ${side}, add ${where}`, code })),
    );
    return new UneditableCode(problems.join("\n"), feature.kind, steps);
  });
}
