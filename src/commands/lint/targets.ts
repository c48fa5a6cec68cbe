import { dirname, resolve } from "node:path";
import { readSource } from "../../base/disk.js";
import { InputError } from "../../base/errors.js";
import { pathFrom, realPathOf } from "../../base/paths.js";
import type { Source } from "../../base/source.js";
import type { Baselined } from "../../lint/baseline.js";
import { type CheckOptions, checkSpec } from "../../lint/check.js";
import { type Repair, repairText } from "../../lint/fix.js";
import { checksPath } from "../../project/layout.js";
import { MANIFEST_FILE } from "../../project/manifest.js";
import type { OwnFiles } from "../../project/own-files.js";
import { findWorkspace, type Project, projectsOf } from "../../project/project.js";
import { neighboursOf } from "./neighbours.js";
import { expandPaths } from "./paths.js";

/** A file or a project that `lint` was asked to check. Its paths are from the working folder. */
export interface LintTarget {
  /** The absolute folder to lock while fixing it. */
  folder: string;
  /** The absolute path of a file that is no part of a draft. */
  named?: string;
  check(): Promise<Pick<Baselined, "findings"> & Partial<Baselined>>;
  repair(): Repair[];
}

export interface LintTargetOptions {
  schema?: Source;
  /** The name or identifier of the only extension to check. */
  extension?: string;
  ignoreBaseline?: boolean;
  fix?: boolean;
}

/** A file of a project's draft is checked as part of the project; no paths mean all of it. */
export async function findTargets(
  paths: readonly string[],
  cwd: string,
  options: LintTargetOptions,
): Promise<LintTarget[]> {
  const { schema, extension, fix } = options;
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
  const drafts = new Map<string, { project: Project; only: string[]; isForeign: boolean }>();
  const ownFiles = new Map<string, OwnFiles>();
  const ownIn = async (folder: string) => {
    const { OwnFiles } = await import("../../project/own-files.js");
    const own = ownFiles.get(folder) ?? new OwnFiles(folder);
    ownFiles.set(folder, own);
    return own;
  };
  for (const { path, searched } of await expandPaths(paths, cwd)) {
    const absolute = resolve(cwd, path);
    const real = realPathOf(absolute);
    const workspaces = [...new Set([absolute, real])].flatMap(
      (each) => findWorkspace(dirname(each)) ?? [],
    );
    const [workspace] = workspaces;
    const projects = workspace ? projectsOf(workspace) : [];
    // What a search finds may be ignored, or another repository's. It is checked, and left alone.
    const isForeign = Boolean(fix && searched && (await ownIn(searched)).whyForeign(real));
    const draft = await findInDrafts(projects, real);
    if (draft) {
      const { project, file } = draft;
      const key = `${project.root} ${projects.indexOf(project)} ${isForeign}`;
      drafts.set(key, { project, only: [...(drafts.get(key)?.only ?? []), file], isForeign });
    } else {
      const owners = await Promise.all(workspaces.map(({ root }) => ownIn(root)));
      const isReadOnly = isForeign || owners.some((own) => own.releaseOf(real));
      const neighbours = neighboursOf(absolute, workspace?.root);
      const context = { schema: usableSchema, rules: projects[0]?.manifest.rules, neighbours };
      const folder = workspaces.at(-1)?.root ?? dirname(real);
      targets.push({ folder, named: absolute, ...fileTarget(path, cwd, context, isReadOnly) });
    }
  }
  for (const { project, only, isForeign } of drafts.values()) {
    const target = await projectTarget(project, cwd, { ...options, only });
    targets.push(isForeign ? { ...target, repair: () => [] } : target);
  }
  return targets;
}

/** The project whose draft has the file with this real path, and the path that it has there. */
async function findInDrafts(projects: readonly Project[], real: string) {
  for (const project of projects) {
    const files = await draftFiles(project);
    const file = files.find((each) => realPathOf(resolve(project.root, each)) === real);
    if (file) return { project, file };
  }
  return undefined;
}

async function draftFiles(project: Project): Promise<string[]> {
  const {
    spec,
    schema,
    schemaSource = [],
    seps,
  } = (await import("./linted-files.js")).lintedFiles(project);
  const { draftExamples } = await import("../../project/example-files.js");
  const examples = draftExamples(project).map(({ path }) => path);
  return [
    MANIFEST_FILE,
    checksPath(project.manifest),
    examples,
    schema,
    schemaSource,
    spec,
    seps,
  ].flat();
}

function fileTarget(
  path: string,
  cwd: string,
  options: CheckOptions,
  isReadOnly: boolean,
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
        isReadOnly ? { ...finding, fixable: undefined } : finding,
      ),
    }),
    repair: () => (isReadOnly ? [] : [repairText(path, readSource(path, cwd).text, check)]),
  };
}

async function projectTarget(
  project: Project,
  cwd: string,
  options: LintTargetOptions & { only?: string[] },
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
