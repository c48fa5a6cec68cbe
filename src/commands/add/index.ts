import type { WriteOptions } from "../../base/transaction.js";
import { editProject } from "../../project/edit-project.js";
import { planAdditions } from "./add.js";
import type { AddRequest } from "./addition.js";

/** Adds a setting, message, `_meta` entry or error to the schema, the spec, the handlers and the tests. */
export function add(options: AddRequest & WriteOptions) {
  return editProject(options, (project) => planAdditions(project, [options]));
}
