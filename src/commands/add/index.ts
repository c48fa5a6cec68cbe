import type { WriteOptions } from "../../base/transaction.js";
import { editProject } from "../../project/edit-project.js";
import { planAdditions } from "./add.js";
import type { AddRequest } from "./addition.js";
import { addKindOf } from "./kinds/index.js";

/** Adds a setting, message, `_meta` entry or error to the schema, the spec, the handlers and the tests. */
export async function add(options: AddRequest & WriteOptions) {
  const { features, ...plan } = await editProject(options, (project) =>
    planAdditions(project, [options]),
  );
  const { label, nextStep } = addKindOf(options.kind);
  return { ...plan, added: features.map(label), nextStep };
}
