import { dirname, resolve } from "node:path";
import { readSource } from "../../base/disk.js";
import { InputError } from "../../base/errors.js";
import { pathFrom } from "../../base/paths.js";
import type { Source } from "../../base/source.js";
import { type CheckOptions, checkSpec } from "../../lint/check.js";
import { type Repair, repairText } from "../../lint/fix.js";
import { checksPath, layoutOf } from "../../project/layout.js";
import { MANIFEST_FILE } from "../../project/manifest.js";
import {
  findWorkspace,
  isAdoptedProject,
  type Project,
  projectsOf,
  releaseDates,
  schemaPath,
  sepPaths,
} from "../../project/project.js";
import type { Baselined } from "./baseline.js";
import { neighboursOf } from "./neighbours.js";
import { expandPaths } from "./paths.js";

/** A file or a project that `lint` was asked to check. Its paths are from the working folder. */
export interface LintTarget {
  /** The absolute folder to lock while fixing it. */
  folder: string;
  check(): Promise<Pick<Baselined, "findings"> & Partial<Baselined>>;
  repair(): Repair[];
}

export interface TargetOptions {
  schema?: Source;
  /** The name or identifier of the only extension to check. */
  extension?: string;
  ignoreBaseline?: boolean;
}

/** A file of a project's draft is checked as part of the project; no paths mean all of it. */
export async function findTargets(
  paths: readonly string[],
  cwd: string,
  options: TargetOptions,
): Promise<LintTarget[]> {
  const { schema, extension } = options;
  if (paths.length === 0) {
    const workspace = findWorkspace(cwd);
    if (workspace) {
      return Promise.all(
        projectsOf(workspace, extension).map((project) => projectTarget(project, cwd, options)),
      );
    }
    throw new InputError(
      `There is no ${MANIFEST_FILE} in this folder or above it. Name the files to check, as in \`mcp-extension lint spec.md\`, or adopt the repository with \`mcp-extension init\`.`,
    );
  }

  const usableSchema = schema && (await import("../../lint/check-schema.js")).requireSchema(schema);
  const targets: LintTarget[] = [];
  const drafts = new Map<string, { project: Project; only: string[] }>();
  for (const path of await expandPaths(paths, cwd)) {
    const absolute = resolve(cwd, path);
    const workspace = findWorkspace(dirname(absolute));
    const projects = workspace ? projectsOf(workspace) : [];
    const inProject = workspace ? pathFrom(workspace.root, absolute) : path;
    const files = await Promise.all(projects.map(draftFiles));
    const project = projects.find((_, index) => files[index]?.includes(inProject));
    if (project) {
      const key = `${project.root} ${projects.indexOf(project)}`;
      drafts.set(key, { project, only: [...(drafts.get(key)?.only ?? []), inProject] });
    } else {
      const isReleased = projects.some((each) => isInRelease(each, inProject));
      const neighbours = neighboursOf(absolute, workspace?.root);
      const context = { schema: usableSchema, rules: projects[0]?.manifest.rules, neighbours };
      const folder = workspace?.root ?? dirname(absolute);
      targets.push({ folder, ...fileTarget(path, cwd, context, isReleased) });
    }
  }
  for (const { project, only } of drafts.values())
    targets.push(await projectTarget(project, cwd, { ...options, only }));
  return targets;
}

async function draftFiles(project: Project): Promise<string[]> {
  const common = [MANIFEST_FILE, checksPath(project.manifest)];
  if (isAdoptedProject(project)) {
    return [...common, ...(await import("./adopted.js")).lintedPaths(project)];
  }
  const { draftSpecPaths } = await import("../../project/read-extension.js");
  return [...common, schemaPath(), ...draftSpecPaths(project), ...sepPaths(project)];
}

function isInRelease(project: Project, path: string): boolean {
  return releaseDates(project).some((date) => {
    const { spec, specFolder } = layoutOf(project.manifest, date);
    return specFolder === undefined ? path === spec : path.startsWith(`${specFolder}/`);
  });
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
        ),
      repair: () => [],
    };
  }
  const check = (text: string) => checkSpec(text, { ...options, file: path });
  return {
    check: async () => ({
      findings: check(readSource(path, cwd).text).map(({ finding }) =>
        isReleased ? { ...finding, fixable: undefined } : finding,
      ),
    }),
    repair: () => (isReleased ? [] : [repairText(path, readSource(path, cwd).text, check)]),
  };
}

async function projectTarget(
  project: Project,
  cwd: string,
  options: TargetOptions & { only?: string[] },
): Promise<LintTarget> {
  const { lintProject, repairProject } = await import("./project.js");
  const fromHere = (path = "") => pathFrom(cwd, resolve(project.root, path));
  return {
    folder: project.root,
    async check() {
      const result = await lintProject(project, options);
      const findings = result.findings.map((finding) => ({
        ...finding,
        file: fromHere(finding.file),
        also: finding.also?.map((place) => ({ ...place, file: fromHere(place.file) })),
      }));
      return { ...result, findings };
    },
    repair: () =>
      repairProject(project, options).map((repair) => ({
        ...repair,
        path: fromHere(repair.path),
      })),
  };
}
