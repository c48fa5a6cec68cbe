import type { WriteOptions } from "../../base/transaction.js";
import { editWorkspace } from "../../project/edit-project.js";
import { oneProjectOf } from "../../project/project.js";
import { type BumpRequest, planBump } from "./bump.js";

export interface BumpOptions extends BumpRequest, WriteOptions {
  /** The name or identifier of the extension, where there are several. */
  extension?: string;
}

/** Lets breaking changes pass, by moving the draft to a new identifier or revision. */
export function bump(options: BumpOptions) {
  return editWorkspace(options, (workspace) =>
    planBump(oneProjectOf(workspace, options.extension), options),
  );
}
