import { resolve } from "node:path";
import { readSource } from "../../base/disk.js";
import { pathFrom } from "../../base/paths.js";
import type { WriteOptions } from "../../base/transaction.js";
import type { Baselined } from "../../lint/baseline.js";
import type { Repair } from "../../lint/fix.js";
import { projectsOf } from "../../project/project.js";
import { type FindingData, type Report, wordReport } from "../../report/finding.js";
import { findTargets, type LintTarget } from "./targets.js";

export interface LintCommandOptions extends WriteOptions {
  /** Files, folders and globs. None stands for the project around the working folder. */
  paths: readonly string[];
  /** The path of a JSON Schema to compare the documents with. */
  schema?: string;
  fix?: boolean;
  /** The name or identifier of the only extension to check. */
  extension?: string;
  ignoreBaseline?: boolean;
}

export interface LintResult extends Omit<Baselined, "findings"> {
  report: Report;
  repairs: Repair[];
}

/** Checks the files, after fixing them if asked to. Paths in the result are from the working folder. */
export async function lint(options: LintCommandOptions): Promise<LintResult> {
  const { paths, cwd, schema, extension, ignoreBaseline } = options;
  const find = () =>
    findTargets(paths, cwd, {
      schema: schema === undefined ? undefined : readSource(schema, cwd),
      extension,
      ignoreBaseline,
      fix: options.fix,
    });
  const targets = await find();
  if (!options.fix) return { ...(await check(targets)), repairs: [] };

  const { editFolders } = await import("../../project/edit-project.js");
  const folders = targets.map(({ folder }) => folder);
  const fixed = await editFolders(folders, options, async (write) => {
    // A manifest may have changed during the wait for the lock.
    const current = await find();
    const repairs = current.flatMap(({ repair, folder }) =>
      repair().flatMap((file) => (file.before === file.after ? [] : { ...file, folder })),
    );
    const root = repairs[0]?.folder ?? cwd;
    await write(
      root,
      repairs.map(({ path, before, after }) => ({
        path: pathFrom(root, resolve(cwd, path)),
        content: after,
        expected: before,
      })),
      { named: current.flatMap(({ named }) => named ?? []) },
    );
    return { current, repairs };
  });
  return { ...(await check(fixed.current)), repairs: fixed.repairs };
}

/** Records the present findings, so that only later ones fail. */
export async function updateBaseline(options: WriteOptions & { extension?: string }) {
  const [{ editWorkspace }, { Edits }, { recordBaseline }, { clearStaleAcceptances }] =
    await Promise.all([
      import("../../project/edit-project.js"),
      import("../../base/edits.js"),
      import("./project.js"),
      import("../check/stale-acceptances.js"),
    ]);
  return editWorkspace(options, async (workspace) => {
    const projects = projectsOf(workspace, options.extension);
    const edits = new Edits(workspace.root);
    for (const project of projects) recordBaseline(project, edits, workspace.formatVersion);
    const notes: string[] = [];
    for (const project of edits.changes().length > 0 ? projects : []) {
      notes.push(...(await clearStaleAcceptances(project, edits)));
    }
    return { edits, notes };
  });
}

async function check(targets: readonly LintTarget[]): Promise<Omit<LintResult, "repairs">> {
  let findings: FindingData[] = [];
  let [known, fixed] = [0, 0];
  for (const target of targets) {
    const result = await target.check();
    findings = findings.concat(result.findings);
    known += result.known ?? 0;
    fixed += result.fixed ?? 0;
  }
  // Extensions share their manifest, and may share a schema.
  const distinct = new Map(findings.map((finding) => [JSON.stringify(finding), finding]));
  return {
    report: wordReport({ findings: targets.length > 1 ? [...distinct.values()] : findings }),
    known,
    fixed,
  };
}
