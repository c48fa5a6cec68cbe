import { posix } from "node:path";
import type { Edits } from "../../../base/edits.js";
import { OwnFiles } from "../../../project/own-files.js";
import { GENERATED_FOLDER, TYPES_PATH } from "../runtime/files.js";
import { DEFINERS, type HandlerChange } from "./handlers.js";
import { tryEdit } from "./source-edit.js";

/** Makes the change, or says why it cannot. */
export function applyChange(edits: Edits, change: HandlerChange): string | undefined {
  const path = findHandlerFile(edits, change.side);
  const problem = tryEdit(edits, path, (source) => change.apply(source, typesModuleFrom(path)));
  return problem && `Cannot edit ${path}: ${problem}.`;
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
