import type { WriteOptions } from "../../base/transaction.js";
import { editProject } from "../../project/edit-project.js";
import type { AnyRequest } from "./addition.js";
import { planRequest } from "./plan.js";

/** Adds a feature, a type or a field to the schema, the spec, the handlers and the tests. */
export function add(request: AnyRequest, options: WriteOptions) {
  return editProject(options, (project) => planRequest(project, request));
}
