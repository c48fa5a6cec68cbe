import type { Edits } from "../base/edits.js";
import { GENERATED_FOLDER } from "../emit/typescript/runtime/files.js";
import { OwnFiles } from "../project/own-files.js";

/** The changelog is history, and the spec and the SEP do not speak of the code's layout. */
export const MENTIONS_PATHS = /^package\.json$|^(?!CHANGELOG\.md$|specification\/|seps\/).*\.mdx?$/;

const NOT_THE_AUTHORS = /^(vendor|dist|coverage)$|(^|\/)(node_modules|\.(git|yarn|cache))$/;

/** The files on disk in which a migration may have to follow a module that has moved. */
export function listAuthorsFiles(edits: Edits): string[] {
  return new OwnFiles(edits.root)
    .list("", (folder) => !NOT_THE_AUTHORS.test(folder))
    .filter((path) => !path.startsWith(`${GENERATED_FOLDER}/`));
}
