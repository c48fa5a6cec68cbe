import { readSource, readSourceIfPresent } from "../../base/disk.js";
import { Edits } from "../../base/edits.js";
import { InputError, ifReadable, inFile } from "../../base/errors.js";
import { setMember } from "../../base/json-edit.js";
import type { Source } from "../../base/source.js";
import { updateChecks } from "../../emit/documents/checks/update.js";
import { deriveSep } from "../../emit/documents/sep/derive.js";
import { earlierSources } from "../../emit/earlier-sources.js";
import { resolveCoreTypes } from "../../extension/core-types.js";
import { readSchema } from "../../extension/schema.js";
import { applyBaseline, type Baselined, baselineOf, identityOf } from "../../lint/baseline.js";
import {
  type CheckOptions,
  checkSpecFiles,
  type RuleSettings,
  type SpecFinding,
} from "../../lint/check.js";
import { checkSchemaFiles, requireSchema } from "../../lint/check-schema.js";
import { checkGenerated } from "../../lint/drift/generated.js";
import { type Repair, repairFiles } from "../../lint/fix.js";
import type { SpecText } from "../../lint/joined-files.js";
import { REVISIONS } from "../../mcp/revisions/index.js";
import { identifyFor, identifyInFormat2 } from "../../migrations/format-2/lint-baseline.js";
import { editionsOnDisk } from "../../project/editions.js";
import { checksPath, specPath } from "../../project/layout.js";
import { MANIFEST_FILE, memberPath } from "../../project/manifest.js";
import type { Project } from "../../project/project.js";
import type { FindingData } from "../../report/finding.js";
import { lintChecksFile } from "./checks-file.js";
import { documentsOf, findingsIn, fixableIn } from "./documents.js";
import { lintExampleFiles } from "./example-files.js";
import { lintedFiles, requireLintedFiles } from "./linted-files.js";
import { checkIdentifiers, checkManifest } from "./manifest.js";

const WITHOUT_DRIFT = { "declaration-drift": "off" } as const;

export interface ProjectLintOptions {
  /** Compare the documents with this schema instead of the draft's. */
  schema?: Source;
  /** Check these files alone, given by their paths from the root. */
  only?: readonly string[];
  /** Report what the baseline covers too. */
  ignoreBaseline?: boolean;
}

/** Checks the manifest and the draft's schema, spec and SEPs. Files are named from the root. */
export async function lintProject(
  project: Project,
  options: ProjectLintOptions = {},
): Promise<Baselined> {
  const { only, ignoreBaseline } = options;
  const baseline = (!ignoreBaseline && project.manifest.lintBaseline) || [];
  // A baseline counts findings across the files, so none can be skipped then.
  const inFiles = lintFiles(project, { ...options, only: baseline.length > 0 ? undefined : only });
  const all = applyBaseline(inFiles, baseline, identifyFor(baseline));
  const findings = [...checkManifest(project), ...all.findings, ...lintChecks(project)];
  return { ...all, findings: findingsIn(findings, only) };
}

/** The findings in the spec, the SEPs, the schema and its example files, which are what a baseline can cover. */
export function lintFiles(project: Project, options: ProjectLintOptions = {}): FindingData[] {
  const { files, schemaFindings, checkExamples, checkDocuments } = prepare(project, options);
  const isWanted = (path: string) => options.only?.includes(path) ?? true;
  const check = (paths: string[], rules?: RuleSettings) =>
    paths.some(isWanted) ? checkDocuments(readDocuments(project, paths), rules) : [];

  const inSpec = check(files.spec);
  // A SEP records what was proposed, and the schema moves on.
  let inSeps = files.seps.flatMap((path) => check([path], WITHOUT_DRIFT));
  if (project.manifest.hasRegions) {
    // A SEP copies the main file alone, and so lacks what the others add.
    const inMain = files.spec.length > 1 ? check(files.spec.slice(0, 1)) : [];
    inSeps = withoutCopies(inSeps, [...inSpec, ...inMain]);
  }
  return [
    ...[...inSpec, ...inSeps].map(({ finding }) => finding),
    ...schemaFindings,
    ...checkExamples(),
  ];
}

/** Makes the present findings the project's baseline. */
export function recordBaseline(project: Project, edits: Edits, formatVersion: number): void {
  const { manifest } = project;
  if (!manifest.lintBaseline) {
    throw new InputError(
      "Only an adopted repository has a lint baseline. Fix the findings, or set their rules' severity.",
    );
  }
  // Until `upgrade`, the repository's own copy of the tool has to read the entries.
  const identify = formatVersion === 2 ? identifyInFormat2(manifest.lintBaseline) : identityOf;
  const baseline = baselineOf(lintFiles(project), identify);
  if (baseline.length + manifest.lintBaseline.length === 0) return;
  const path = memberPath(manifest, "lintBaseline");
  edits.update(MANIFEST_FILE, (text) => setMember(text, path, baseline));
}

function lintChecks(project: Project): FindingData[] {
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
  const { files, checkDocuments } = prepare(project, options);
  const repair = (paths: string[]) =>
    repairFiles(readDocuments(project, paths), (texts) =>
      fixableIn(checkDocuments(texts), options.only),
    );
  const spec = files.isSpecFrozen ? [] : repair(files.spec);
  const seps = files.seps.flatMap((path) => repair([path]));
  const [main] = spec;
  if (!project.manifest.hasRegions || !main || main.after === main.before)
    return [...spec, ...seps];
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

function prepare(project: Project, options: ProjectLintOptions) {
  const { root, manifest } = project;
  const files = lintedFiles(project);
  requireLintedFiles(project, files);
  const rules = {
    ...(manifest.peersIgnoreUnknownKeys && { "schema-closed-object": "off" as const }),
    // `create` completes the schema that it drafts from a spec's blocks, and has no baseline for that.
    ...(!manifest.lintBaseline && WITHOUT_DRIFT),
    ...manifest.rules,
  };
  const { findings, usable } = checkSchemaFiles(
    files.schema.map((path) => readSource(path, root)),
    rules,
  );
  const [mainSchema, secondSchema] = files.schema;
  const generated =
    mainSchema && usable && files.schemaSource
      ? checkGenerated(
          readSource(files.schemaSource, root),
          (secondSchema ? readSchema(readSource(mainSchema, root)) : usable).graph,
          rules,
        )
      : undefined;
  const documentOptions: CheckOptions = {
    rules,
    expectedIdentifier: manifest.identifier || undefined,
    schema: options.schema ? requireSchema(options.schema) : usable,
    schemaSource: options.schema || secondSchema ? undefined : generated?.source,
  };
  return {
    files,
    checkExamples(): FindingData[] {
      if (!mainSchema || !usable) return [];
      resolveCoreTypes(usable.graph, REVISIONS);
      return lintExampleFiles(project, mainSchema, usable, rules);
    },
    schemaFindings: [
      ...findings,
      ...(generated?.findings ?? []),
      ...checkIdentifiers(project, usable),
    ],
    checkDocuments(texts: readonly SpecText[], overrides?: RuleSettings): SpecFinding[] {
      const found = checkSpecFiles(texts, {
        ...documentOptions,
        rules: { ...rules, ...overrides },
      });
      return manifest.hasRegions ? spareRegions(found) : found;
    },
  };
}

/** `generate` would undo an edit inside a marked region, so none is offered there. */
function spareRegions(found: readonly SpecFinding[]): SpecFinding[] {
  return found.map((each) => {
    if (!each.isGenerated) return each;
    const { fixable: _fixable, ...finding } = each.finding;
    const message = finding.message.amend(({ hint }) => ({
      hint: `${hint} This part is generated: change its source, then run \`mcp-extension generate\`.`,
    }));
    return { ...each, finding: { ...finding, message }, edits: [] };
  });
}

/** A SEP embeds the spec, and with it the spec's mistakes. */
function withoutCopies(inSep: SpecFinding[], inSpec: SpecFinding[]): SpecFinding[] {
  const reported = new Set(inSpec.map(({ cause }) => cause));
  return inSep.filter(
    ({ isGenerated, at, cause }) => !((isGenerated || at === "document") && reported.has(cause)),
  );
}
