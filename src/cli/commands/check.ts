import { InputError } from "../../base/errors.js";
import type { Outcome } from "../../commands/check/check.js";
import type { Acceptances } from "../../commands/check/index.js";
import type { VersionChange } from "../../compare/accepted.js";
import { wordFinding } from "../../report/finding.js";
import { readCiContext } from "../ci-context.js";
import { defineCommand } from "../command.js";
import { exitCodeOf } from "../exit-code.js";
import { DRY_RUN, EXTENSION, FORMAT, refuseFlagsKeptByNpm } from "../flags.js";
import { locateFiles, printReport } from "../print-report.js";
import type { Session } from "../session.js";
import { writeOptions } from "../write-options.js";

const HOW_TO_CHANGE: Record<VersionChange, string> = {
  identifier: "move to a new identifier with `mcp-extension bump`",
  revision: "raise the `revision` setting with `mcp-extension bump --revision`",
  "protocol revision": "make the spec apply only to a later protocol revision",
};

/** Names a version change only if it clears every error that has any. */
function adviseOn(errors: Outcome["unaccepted"], id: string): string {
  if (!errors.some(({ needsReason }) => needsReason)) {
    return "If a break is meant, accept it: `mcp-extension check --accept`";
  }
  const [first = [], ...others] = errors.flatMap(({ versionChanges }) =>
    versionChanges?.length ? [versionChanges] : [],
  );
  const shared = first.filter((change) => others.every((list) => list.includes(change)));
  const moves = shared.map((change) => `${HOW_TO_CHANGE[change]}, `).join("");
  return [
    `If a break is meant, ${moves}${moves && "or "}accept it:`,
    "- one by one, in a terminal: `mcp-extension check --accept`",
    `- by id: \`mcp-extension check --accept ${id} --reason "…"\``,
    '- all at once: `mcp-extension check --accept --reason "…"`',
  ].join("\n");
}

export const check = defineCommand({
  name: "check",
  summary: "Compare the project's schema and spec with their baseline",
  flags: {
    against: {
      value: "<baseline>",
      help: "The baseline: a git revision, or the date of a release",
    },
    base: {
      value: "<revision>",
      help: "The git revision that this work started from. A release still comes first",
      conflicts: ["against"],
    },
    accept: {
      value: "[ids...]",
      help: "Record the errors with these ids as accepted, or all. Without --reason, ask about each",
    },
    reason: {
      value: "<text>",
      help: "Why they are acceptable. Optional until the extension is published",
    },
    extension: EXTENSION,
    dryRun: { ...DRY_RUN, help: "With --accept: write nothing" },
    format: FORMAT,
  },
  async run(session, { against, base, accept, reason, extension, dryRun, format }) {
    refuseFlagsKeptByNpm(session, "against", "base", "accept", "reason", "extension");
    if (accept && reason?.trim() === "") {
      throw new InputError("--reason is empty. Say why these changes are acceptable.");
    }
    if (!accept && reason !== undefined) throw new InputError("--reason goes with --accept.");
    if (against === "" || base === "") {
      throw new InputError(`--${against === "" ? "against" : "base"} is empty. Name a revision.`);
    }
    const { check } = await import("../../commands/check/index.js");
    const options = {
      ...writeOptions(session, { dryRun }),
      against,
      base,
      extension,
      ci: readCiContext(session),
    };
    const ids = accept?.length ? accept.flatMap((list) => list.split(",")) : undefined;
    let acceptances: Acceptances | undefined;
    if (accept && (reason !== undefined || !session.canAsk)) acceptances = { reason, ids };
    // The questions come before the lock is taken, so that no other command waits for a person.
    else if (accept) acceptances = { reasons: await askAbout(session, await check(options), ids) };
    const result = await check({ ...options, accept: acceptances });
    const id = result.unaccepted[0]?.finding.id;
    await printReport(session, result.report, format, {
      command: "check",
      root: result.root,
      baseline: result.baseline,
      note: result.note,
      advice: id && adviseOn(result.unaccepted, id),
      pathInWorkingTree: result.pathInWorkingTree,
    });
    session.exitCode = exitCodeOf(result.report);
  },
});

async function askAbout(
  session: Session,
  { unaccepted, root, pathInWorkingTree }: Outcome & { root: string },
  ids: readonly string[] | undefined,
): Promise<Map<string, string>> {
  const [{ selectErrors }, { UNPUBLISHED_REASON }, { reviewErrors }] = await Promise.all([
    import("../../commands/check/ids.js"),
    import("../../commands/check/unpublished.js"),
    import("../review-errors.js"),
  ]);
  const errors = ids ? selectErrors(unaccepted, ids) : unaccepted;
  const findings = errors.map(({ finding }) => wordFinding(finding));
  const places = { command: "check", root, pathInWorkingTree };
  const located = locateFiles(session, { findings }, "text", places).findings;
  const reason = errors.some(({ needsReason }) => needsReason) ? undefined : UNPUBLISHED_REASON;
  return reviewErrors(session, located, reason);
}
