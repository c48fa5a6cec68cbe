import { InputError } from "../../base/errors.js";
import type { WriteOptions } from "../../base/transaction.js";
import { requireWorkspace } from "../../project/project.js";
import type { Outcome } from "./check.js";
import { idOf, type OpenError, selectErrors } from "./ids.js";
import { UNPUBLISHED_REASON } from "./unpublished.js";
import { checkWorkspace, type WorkspaceOptions } from "./workspace.js";

/** Which errors to record as accepted, and why. */
export type Acceptances =
  /** Without `ids`, all of them. An id that names no error is refused. */
  | { reason?: string; ids?: readonly string[] }
  /** A person's answers, by id. One whose change was edited in the meantime is passed over. */
  | { reasons: ReadonlyMap<string, string> };

export interface CheckCommandOptions
  extends Pick<WorkspaceOptions, "against" | "base" | "ci" | "extension">,
    WriteOptions {
  accept?: Acceptances;
}

/** Compares the project with its baseline. The report's file names are relative to `root`. */
export async function check(options: CheckCommandOptions): Promise<Outcome & { root: string }> {
  const { against, base, ci, extension, accept, dryRun } = options;
  const baselines = { against, base, ci, extension, isGate: true };
  if (!accept) {
    const workspace = requireWorkspace(options.cwd);
    return { ...(await checkWorkspace(workspace, baselines)), root: workspace.root };
  }
  const [{ withLockedWorkspace }, { acceptErrors }] = await Promise.all([
    import("../../project/edit-project.js"),
    import("./accept.js"),
  ]);
  const choose = (errors: readonly OpenError[]) =>
    ("ids" in accept && accept.ids ? selectErrors(errors, accept.ids) : errors).flatMap((error) => {
      const reason =
        "reasons" in accept
          ? accept.reasons.get(idOf(error.entry))
          : (accept.reason ?? defaultReason(error));
      return reason === undefined ? [] : { ...error, reason: reason.trim() };
    });
  return withLockedWorkspace(options, async (workspace, write) => ({
    ...(await acceptErrors(workspace, { ...baselines, choose, dryRun, write })),
    root: workspace.root,
  }));
}

function defaultReason({ needsReason }: OpenError): string {
  if (!needsReason) return UNPUBLISHED_REASON;
  throw new InputError(
    '--accept needs --reason "why these changes are acceptable", or a terminal to ask in.',
  );
}
