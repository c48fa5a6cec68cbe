import { join } from "node:path";
import { readSource } from "../../base/disk.js";
import { inFile } from "../../base/errors.js";
import type { Source } from "../../base/source.js";
import { earlierSources } from "../../emit/earlier-sources.js";
import { deriveSep } from "../../emit/sep/derive.js";
import { type CheckOptions, checkSpec, type Located } from "../../lint/check.js";
import { checkSchema, requireSchema } from "../../lint/check-schema.js";
import { type Repair, repairText } from "../../lint/fix.js";
import {
  isAdoptedProject,
  type Project,
  schemaPath,
  sepPaths,
  specPath,
} from "../../project/project.js";
import type { Finding, Report } from "../../report/finding.js";
import { lintAdopted, repairAdopted } from "./adopted.js";
import { applyBaseline, type Baselined } from "./baseline.js";
import { checkIdentifiers, checkManifest } from "./manifest.js";
import { neighboursOf } from "./neighbours.js";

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
  if (isAdoptedProject(project)) {
    const baseline = (!options.ignoreBaseline && project.manifest.lintBaseline) || [];
    const all = applyBaseline(lintAdopted(project, options.schema), baseline);
    const findings = [...checkManifest(project), ...all.findings];
    return { ...all, findings: findings.filter(({ file }) => isWanted(file)) };
  }
  const { manifest, root } = project;
  const { schemaFindings, documentOptions } = prepare(project, options);
  const check = (path: string) =>
    isWanted(path)
      ? checkDocument(readSource(path, root).text, {
          ...documentOptions,
          file: path,
          neighbours: neighboursOf(join(root, path), root),
        })
      : [];

  const inSpec = check(specPath(manifest));
  const inSeps = sepPaths(project).flatMap((path) => withoutCopies(check(path), inSpec));
  const findings = [
    ...checkManifest(project),
    ...[...inSpec, ...inSeps].map(({ finding }) => finding),
    ...schemaFindings,
  ];
  return { findings: options.only ? findings.filter(({ file }) => isWanted(file)) : findings };
}

/** Fixes the spec and the SEPs' own text. A fixed spec is copied into the SEPs again. */
export function repairProject(project: Project, options: ProjectLintOptions = {}): Repair[] {
  if (isAdoptedProject(project)) {
    return repairAdopted(project, options.schema).filter(
      ({ path }) => options.only?.includes(path) ?? true,
    );
  }
  const { documentOptions } = prepare(project, options);
  const repair = (path: string): Repair => {
    const check = (text: string) =>
      options.only?.includes(path) === false
        ? []
        : checkDocument(text, { ...documentOptions, file: path });
    return repairText(path, readSource(path, project.root).text, check);
  };
  const spec = repair(specPath(project.manifest));
  const seps = sepPaths(project).map(repair);
  const earlier = earlierSources(project, (version) => specPath(project.manifest, version));
  const follow = (sep: Repair) => ({
    ...sep,
    after: inFile(sep.path, () => deriveSep(sep.after, spec.after, { earlier })),
  });
  return [spec, ...(spec.fixed ? seps.map(follow) : seps)];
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
function checkDocument(text: string, options: CheckOptions): Located[] {
  return checkSpec(text, options).map((located) => {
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
