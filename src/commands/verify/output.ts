import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { readSourceIfPresent } from "../../base/disk.js";
import { InputError, messageOf } from "../../base/errors.js";
import { realPathOf } from "../../base/paths.js";
import { writeFiles } from "../../base/write-files.js";
import { OwnFiles } from "../../project/own-files.js";
import { findWorkspace } from "../../project/project.js";
import type { TestPlan } from "../../verify/plan.js";
import { officialFilesOf, RESULTS_FILE } from "../../verify/report/official.js";
import type { Verification } from "../../verify/results.js";

/** Before the run, so that a wrong path does not cost its results. */
export function createOutputFolder(folder: string, cwd: string): void {
  refuseRelease(folder, cwd);
  try {
    mkdirSync(resolve(cwd, folder), { recursive: true });
  } catch (error) {
    throw new InputError(`Cannot create ${folder}: ${messageOf(error)}`);
  }
}

export function writeOutput(
  folder: string,
  verification: Verification,
  plan: TestPlan,
  cwd: string,
): void {
  const earlier = readSourceIfPresent(`${folder}/${RESULTS_FILE}`, cwd);
  const files = officialFilesOf(verification, plan, new Date(), earlier?.text);
  for (const { path } of files) refuseRelease(`${folder}/${path}`, cwd);
  writeFiles(resolve(cwd, folder), files);
}

/** The release may be this project's, or that of one in which the path lies or to which it leads. */
function refuseRelease(path: string, cwd: string): void {
  const absolute = resolve(cwd, path);
  const real = realPathOf(absolute);
  const roots = [cwd, absolute, real].flatMap((each) => findWorkspace(each)?.root ?? []);
  for (const root of new Set(roots)) {
    const date = new OwnFiles(root).releaseOf(real);
    if (!date) continue;
    throw new InputError(
      `Cannot write ${path}: it belongs to release ${date}, and a release never changes. Name another folder with --output.`,
    );
  }
}
