import { dirname, resolve } from "node:path";
import { readSource } from "../../base/disk.js";
import { InputError } from "../../base/errors.js";
import type { Source } from "../../base/source.js";
import { type CheckOptions, checkSpec } from "../../lint/check.js";
import { type Repair, repairText } from "../../lint/fix.js";
import { pathFrom } from "../../project/git/repository-root.js";
import { MANIFEST_FILE } from "../../project/manifest.js";
import {
  findWorkspace,
  generatedProjectOf,
  type Project,
  schemaPath,
  sepPaths,
  specPath,
} from "../../project/project.js";
import type { Finding } from "../../report/finding.js";
import { neighboursOf } from "./neighbours.js";
import { expandPaths } from "./paths.js";

/** A file or a project that `lint` was asked to check. Its paths are from the working folder. */
export interface LintTarget {
  /** The absolute folder to lock while fixing it. */
  folder: string;
  check(): Promise<Finding[]>;
  repair(): Repair[];
}

/** A file of a project's draft is checked as part of the project; no paths mean all of it. */
export async function findTargets(
  paths: readonly string[],
  cwd: string,
  schema?: Source,
): Promise<LintTarget[]> {
  if (paths.length === 0) {
    const project = findProject(cwd);
    if (project) return [await projectTarget(project, cwd, schema)];
    throw new InputError(
      `There is no ${MANIFEST_FILE} in this folder or above it. Name the files to check, as in \`mcp-extension lint spec.md\`.`,
    );
  }

  const usableSchema = schema && (await import("../../lint/check-schema.js")).requireSchema(schema);
  const targets: LintTarget[] = [];
  const drafts = new Map<string, { project: Project; only: string[] }>();
  for (const path of await expandPaths(paths, cwd)) {
    const absolute = resolve(cwd, path);
    const project = findProject(dirname(absolute));
    const inProject = project ? pathFrom(project.root, absolute) : path;
    if (project && draftFiles(project).includes(inProject)) {
      drafts.set(project.root, {
        project,
        only: [...(drafts.get(project.root)?.only ?? []), inProject],
      });
    } else {
      const isReleased =
        project !== undefined && /^specification\/\d{4}-\d\d-\d\d\//.test(inProject);
      const neighbours = neighboursOf(absolute, project?.root);
      const options = { schema: usableSchema, rules: project?.manifest.rules, neighbours };
      const folder = project?.root ?? dirname(absolute);
      targets.push({ folder, ...fileTarget(path, cwd, options, isReleased) });
    }
  }
  for (const { project, only } of drafts.values())
    targets.push(await projectTarget(project, cwd, schema, only));
  return targets;
}

function findProject(folder: string): Project | undefined {
  const workspace = findWorkspace(folder);
  return workspace && generatedProjectOf(workspace);
}

function draftFiles(project: Project): string[] {
  return [MANIFEST_FILE, schemaPath(), specPath(project.manifest), ...sepPaths(project)];
}

/** A release is frozen, so nothing in it is fixed. */
function fileTarget(
  path: string,
  cwd: string,
  options: CheckOptions,
  isReleased: boolean,
): Omit<LintTarget, "folder"> {
  if (path.endsWith(".json")) {
    return {
      check: async () =>
        (await import("../../lint/check-schema.js")).checkSchema(
          readSource(path, cwd),
          options.rules,
        ).findings,
      repair: () => [],
    };
  }
  const check = (text: string) => checkSpec(text, { ...options, file: path });
  return {
    check: async () =>
      check(readSource(path, cwd).text).map(({ finding }) =>
        isReleased ? { ...finding, fixable: undefined } : finding,
      ),
    repair: () => (isReleased ? [] : [repairText(path, readSource(path, cwd).text, check)]),
  };
}

async function projectTarget(
  project: Project,
  cwd: string,
  schema?: Source,
  only?: string[],
): Promise<LintTarget> {
  const { lintProject, repairProject } = await import("./project.js");
  const fromHere = (path = "") => pathFrom(cwd, resolve(project.root, path));
  return {
    folder: project.root,
    check: async () =>
      (await lintProject(project, { schema, only })).findings.map((finding) => ({
        ...finding,
        file: fromHere(finding.file),
        also: finding.also?.map((place) => ({ ...place, file: fromHere(place.file) })),
      })),
    repair: () =>
      repairProject(project, { schema, only }).map((repair) => ({
        ...repair,
        path: fromHere(repair.path),
      })),
  };
}
