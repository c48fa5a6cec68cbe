import { resolve } from "node:path";
import { readSource } from "../../base/disk.js";
import type { WriteOptions } from "../../base/transaction.js";
import type { Repair } from "../../lint/fix.js";
import { pathFrom } from "../../project/git/repository-root.js";
import type { Finding, Report } from "../../report/finding.js";
import { findTargets, type LintTarget } from "./targets.js";

export interface LintOptions extends WriteOptions {
  /** Files, folders and globs. None stands for the project around the working folder. */
  paths: readonly string[];
  /** The path of a JSON Schema to compare the documents with. */
  schema?: string;
  fix?: boolean;
}

/** Checks the files, after fixing them if asked to. Paths in the result are from the working folder. */
export async function lint(options: LintOptions): Promise<{ report: Report; repairs: Repair[] }> {
  const { paths, cwd, schema } = options;
  const find = () =>
    findTargets(paths, cwd, schema === undefined ? undefined : readSource(schema, cwd));
  const targets = await find();
  if (!options.fix) return { report: await check(targets), repairs: [] };

  const { transact } = await import("../../base/transaction.js");
  const folders = targets.map(({ folder }) => folder);
  const fixed = await transact(folders, options, async (write) => {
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
    );
    return { current, repairs };
  });
  return { report: await check(fixed.current), repairs: fixed.repairs };
}

async function check(targets: readonly LintTarget[]): Promise<Report> {
  let findings: Finding[] = [];
  for (const target of targets) findings = findings.concat(await target.check());
  return { findings };
}
