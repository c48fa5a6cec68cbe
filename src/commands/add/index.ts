import type { WriteOptions } from "../../base/transaction.js";
import type { AddRequest } from "../../emit/addition.js";
import { editProject } from "../../project/edit-project.js";
import { planAddition } from "./add.js";

/** Adds a setting, method or notification to the schema, the spec, the handlers and the tests. */
export function add(options: AddRequest & WriteOptions) {
  return editProject(options, (project) => planAddition(project, options));
}
