import type { WriteOptions } from "../../base/transaction.js";
import { editProject } from "../../project/edit-project.js";
import type { CiContext } from "../../project/git/starting-point.js";
import type { AnyRequest } from "./addition.js";
import { planRequest } from "./plan.js";

/** Adds a feature, a type or a field to the schema, the spec, the handlers and the tests. */
export function add(request: AnyRequest, options: WriteOptions & { ci?: CiContext }) {
  return editProject(options, async (project) => {
    const plan = await planRequest(project, request);
    if (!plan.mayBreak) return plan;
    const { acceptOwnChange } = await import("../check/own-change.js");
    const onPeers = await acceptOwnChange(project, plan.edits, { ci: options.ci });
    return { ...plan, notes: [...plan.notes, ...onPeers] };
  });
}
