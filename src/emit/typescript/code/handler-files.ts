import { posix } from "node:path";
import type { Edits } from "../../../base/edits.js";
import { groupBy } from "../../../base/group-by.js";
import { OwnFiles } from "../../../project/own-files.js";
import { GENERATED_FOLDER, TYPES_PATH } from "../runtime/files.js";
import { DEFINERS, type HandlerChange } from "./handlers.js";
import { tryEdits } from "./source-edit.js";

/** Makes the changes in their order, and says why of each that it cannot make. */
export function applyChanges(
  edits: Edits,
  changes: readonly HandlerChange[],
): Map<HandlerChange, string> {
  const sides = [...new Set(changes.map(({ side }) => side))];
  const paths = new Map(sides.map((side) => [side, findHandlerFile(edits, side)]));
  const problems = new Map<HandlerChange, string>();
  for (const [path, own] of groupBy(changes, ({ side }) => paths.get(side) as string)) {
    const module = typesModuleFrom(path);
    const reasons = tryEdits(
      edits,
      path,
      own.map((change) => (source) => change.apply(source, module)),
    );
    for (const [index, change] of own.entries()) {
      if (reasons[index]) problems.set(change, `Cannot edit ${path}: ${reasons[index]}.`);
    }
  }
  return problems;
}

function typesModuleFrom(path: string): string {
  const relative = posix.relative(posix.dirname(path), TYPES_PATH).replace(/\.ts$/, ".js");
  return relative.startsWith(".") ? relative : `./${relative}`;
}

/** The usual file, unless the author has moved the handler to one other. */
export function findHandlerFile(edits: Edits, side: HandlerChange["side"]): string {
  const [only, ...others] = new OwnFiles(edits.root)
    .list("src", (folder) => folder !== GENERATED_FOLDER)
    .filter((path) => path.endsWith(".ts") && edits.read(path).includes(`${DEFINERS[side]}(`));
  return only && others.length === 0 ? only : `src/${side}.ts`;
}
