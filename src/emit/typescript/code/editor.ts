import { posix } from "node:path";
import type { Edits } from "../../../base/edits.js";
import { OwnFiles } from "../../../project/own-files.js";
import type { ShownFeature } from "../../feature-examples.js";
import { type CodeEditor, UneditableCode } from "../../language.js";
import { GENERATED_FOLDER, TYPES_PATH } from "../runtime/files.js";
import { changesFor, DEFINERS, type HandlerChange } from "./handlers.js";
import { checkImportsOf } from "./imports.js";
import { prepareRename } from "./rename.js";
import { requireSetting } from "./require-setting.js";
import { tryEdit } from "./source-edit.js";
import { addTest } from "./tests.js";
import { addVerifyScript } from "./verify-script.js";

export const editor: CodeEditor = {
  addHandlers,
  addTest,
  requireSetting,
  prepareRename,
  addVerifyScript,
  checkImports: (edits, paths) => paths.flatMap((path) => checkImportsOf(edits, path)),
};

function addHandlers(edits: Edits, feature: ShownFeature): void {
  const changes = changesFor(feature);
  const problems = changes.flatMap((change) => {
    const path = findHandlerFile(edits, change.side);
    const problem = tryEdit(edits, path, (source) => change.apply(source, typesModuleFrom(path)));
    return problem ? `Cannot edit ${path}: ${problem}.` : [];
  });
  if (problems.length === 0) return;
  const steps = changes.flatMap(({ side, byHand }) =>
    byHand.map(({ where, code }) => ({ where: `In the ${side}, add ${where}`, code })),
  );
  throw new UneditableCode(problems.join("\n"), feature.kind, steps);
}

function typesModuleFrom(path: string): string {
  const relative = posix.relative(posix.dirname(path), TYPES_PATH).replace(/\.ts$/, ".js");
  return relative.startsWith(".") ? relative : `./${relative}`;
}

/** The usual file, unless the author has moved the handler to one other. */
function findHandlerFile(edits: Edits, side: HandlerChange["side"]): string {
  const [only, ...others] = new OwnFiles(edits.root)
    .list("src", (folder) => folder !== GENERATED_FOLDER)
    .filter((path) => path.endsWith(".ts") && edits.read(path).includes(`${DEFINERS[side]}(`));
  return only && others.length === 0 ? only : `src/${side}.ts`;
}
