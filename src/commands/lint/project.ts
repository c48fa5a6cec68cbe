import { readSource, readSourceIfPresent } from "../../base/disk.js";
import { Edits } from "../../base/edits.js";
import { ifReadable, inFile } from "../../base/errors.js";
import type { Source } from "../../base/source.js";
import { updateChecks } from "../../emit/documents/checks/update.js";
import { deriveSep } from "../../emit/documents/sep/derive.js";
import { earlierSources } from "../../emit/earlier-sources.js";
import { type CheckOptions, checkSpecFiles, type Located } from "../../lint/check.js";
import { checkSchema, requireSchema } from "../../lint/check-schema.js";
import { type Repair, repairFiles } from "../../lint/fix.js";
import type { SpecText } from "../../lint/joined-files.js";
import { editionsOnDisk } from "../../project/editions.js";
import { checksPath } from "../../project/layout.js";
import {
  isAdoptedProject,
  type Project,
  schemaPath,
  sepPaths,
  specPath,
} from "../../project/project.js";
import { draftSpecPaths } from "../../project/read-extension.js";
import type { Finding, Report } from "../../report/finding.js";
import { lintAdopted, repairAdopted } from "./adopted.js";
import { applyBaseline, type Baselined } from "./baseline.js";
import { lintChecksFile } from "./checks-file.js";
import { documentsOf, findingsIn, fixableIn } from "./documents.js";
import { checkIdentifiers, checkManifest } from "./manifest.js";

export interface ProjectLintOptions {
  /** Compare the documents with this schema instead of the draft's. */
  schema?: Source;
  /** Check these files alone, given by their paths from the root. */
  only?: readonly string[];
  /** Report what an adopted extension's baseline covers too. */
  ignoreBaseline?: boolean;
}

/** Checks the manifest and the draft's schema, spec and SEPs. Files are named from the root. */
export async function lintProject(
  project: Project,
  options: ProjectLintOptions = {},
): Promise<Report & Partial<Baselined>> {
  const isWanted = (path = "") => options.only?.includes(path) ?? true;
  const inChecks = lintChecks(project);
  if (isAdoptedProject(project)) {
    const baseline = (!options.ignoreBaseline && project.manifest.lintBaseline) || [];
    const all = applyBaseline(lintAdopted(project, options.schema), baseline);
    const findings = [...checkManifest(project), ...all.findings, ...inChecks];
    return { ...all, findings: findingsIn(findings, options.only) };
  }
  const { schemaFindings, documentOptions } = prepare(project, options);
  const check = (paths: string[]) =>
    paths.some(isWanted) ? checkDocuments(readDocuments(project, paths), documentOptions) : [];

  const specPaths = draftSpecPaths(project);
  const inSpec = check(specPaths);
  // A SEP copies the main file alone, and so lacks what the others add.
  const copied = specPaths.length > 1 ? [...inSpec, ...check(specPaths.slice(0, 1))] : inSpec;
  const inSeps = sepPaths(project).flatMap((path) => withoutCopies(check([path]), copied));
  const findings = [
    ...checkManifest(project),
    ...[...inSpec, ...inSeps].map(({ finding }) => finding),
    ...schemaFindings,
    ...inChecks,
  ];
  return { findings: findingsIn(findings, options.only) };
}

function lintChecks(project: Project): Finding[] {
  const source = readSourceIfPresent(checksPath(project.manifest), project.root);
  if (!source) return [];
  return lintChecksFile(source, editionsOnDisk(project).draft.extension, project.manifest.rules);
}

/** Fixes the spec and the SEPs' own text. The SEPs' copy of the spec and the checks file follow. */
export function repairProject(project: Project, options: ProjectLintOptions = {}): Repair[] {
  const repairs = repairDocuments(project, options);
  const changed = repairs.filter(({ before, after }) => before !== after);
  if (changed.length === 0) return repairs;
  const edits = new Edits(project.root);
  const path = checksPath(project.manifest);
  const before = edits.readIfPresent(path);
  if (before === undefined) return repairs;
  for (const repair of changed) edits.write(repair.path, repair.after);
  // A checks file that cannot be read is a finding, and no reason to leave the spec unfixed.
  const checks = ifReadable(() => {
    updateChecks(project, edits);
    return { path, before, after: edits.read(path), fixed: 0 };
  });
  return [...repairs, ...checks];
}

function repairDocuments(project: Project, options: ProjectLintOptions): Repair[] {
  if (isAdoptedProject(project)) return repairAdopted(project, options.schema, options.only);
  const { documentOptions } = prepare(project, options);
  const repair = (paths: string[]) =>
    repairFiles(readDocuments(project, paths), (files) =>
      fixableIn(checkDocuments(files, documentOptions), options.only),
    );
  const spec = repair(draftSpecPaths(project));
  const seps = sepPaths(project).flatMap((path) => repair([path]));
  const [main] = spec;
  if (!main || main.after === main.before) return [...spec, ...seps];
  const earlier = earlierSources(project, (version) => specPath(project.manifest, version));
  const follow = (sep: Repair) => ({
    ...sep,
    after: inFile(sep.path, () => deriveSep(sep.after, main.after, { earlier })),
  });
  return [...spec, ...seps.map(follow)];
}

function readDocuments({ root }: Project, paths: readonly string[]) {
  return documentsOf(
    paths.map((path) => readSource(path, root)),
    root,
  );
}

function prepare(
  project: Project,
  { schema }: ProjectLintOptions,
): { schemaFindings: Finding[]; documentOptions: CheckOptions } {
  const { identifier, rules } = project.manifest;
  const { findings, usable } = checkSchema(readSource(schemaPath(), project.root), rules);
  return {
    schemaFindings: [...findings, ...checkIdentifiers(project, usable)],
    documentOptions: {
      rules,
      expectedIdentifier: identifier,
      schema: schema ? requireSchema(schema) : usable,
    },
  };
}

/** `generate` would undo an edit inside a marked region, so none is offered there. */
function checkDocuments(files: readonly SpecText[], options: CheckOptions): Located[] {
  return checkSpecFiles(files, options).map((located) => {
    if (!located.isGenerated) return located;
    const { fixable: _fixable, ...finding } = located.finding;
    const hint = `${finding.hint} This part is generated: change its source, then run \`mcp-extension generate\`.`;
    return { ...located, finding: { ...finding, hint }, edits: [] };
  });
}

/** A SEP embeds the spec, and with it the spec's mistakes. */
function withoutCopies(inSep: Located[], inSpec: Located[]): Located[] {
  const reported = new Set(inSpec.map(({ cause }) => cause));
  return inSep.filter(
    ({ isGenerated, at, cause }) => !((isGenerated || at === "document") && reported.has(cause)),
  );
}
