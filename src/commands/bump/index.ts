import type { WriteOptions } from "../../base/transaction.js";
import { editProject } from "../../project/edit-project.js";
import type { CheckOptions } from "../check/check.js";
import { planBump } from "./bump.js";

export type BumpOptions = Pick<CheckOptions, "against" | "ci"> & WriteOptions;

/** Moves the draft to the next identifier. */
export function bump(options: BumpOptions) {
  return editProject(options, async (project) => ({
    previous: project.manifest.identifier,
    ...(await planBump(project, { against: options.against, ci: options.ci })),
  }));
}
