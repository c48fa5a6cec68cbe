import type { WriteOptions } from "../../base/transaction.js";
import { editProject } from "../../project/edit-project.js";
import type { CiContext } from "../../project/git/starting-point.js";
import { planSepNumber } from "./number-sep.js";
import type { RenameRequest } from "./read-renaming.js";
import { planRename } from "./rename.js";
import { planExtensionRename } from "./rename-extension.js";

type RenameOptions = WriteOptions & { ci?: CiContext };

/** Renames a feature, type or field in the schema, the documents, the handlers and the tests. */
export function rename(request: RenameRequest, options: RenameOptions) {
  return editProject(options, (project) => planRename(project, request, options.ci));
}

export function renameExtension(name: string, options: RenameOptions) {
  return editProject(options, (project) => planExtensionRename(project, name, options.ci));
}

export function numberSep(number: string, options: WriteOptions) {
  return editProject(options, (project) => planSepNumber(project, number));
}
