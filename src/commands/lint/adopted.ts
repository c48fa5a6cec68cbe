import { readSource } from "../../base/disk.js";
import { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { setMember } from "../../base/json-edit.js";
import type { Source } from "../../base/source.js";
import { checkSpecFiles } from "../../lint/check.js";
import { checkSchema, requireSchema } from "../../lint/check-schema.js";
import { type Repair, repairFiles } from "../../lint/fix.js";
import { editionsOnDisk } from "../../project/editions.js";
import { DRAFT } from "../../project/layout.js";
import { MANIFEST_FILE, memberPath } from "../../project/manifest.js";
import type { AdoptedProject } from "../../project/project.js";
import type { Finding } from "../../report/finding.js";
import { baselineOf } from "./baseline.js";
import { documentsOf, fixableIn } from "./documents.js";
import { checkSchemaIdentifiers } from "./manifest.js";

/** The findings in an adopted extension's spec, SEPs and schema, before its baseline is applied. */
export function lintAdopted(project: AdoptedProject, otherSchema?: Source): Finding[] {
  const { spec, seps, schemaFindings, options } = prepare(project, otherSchema);
  const inSpec = checkSpecFiles(spec, options);
  const inSeps = seps.flatMap((sep) => checkSpecFiles([sep], options));
  return [...[...inSpec, ...inSeps].map(({ finding }) => finding), ...schemaFindings];
}

/** A release is frozen, so nothing in it is fixed. */
export function repairAdopted(
  project: AdoptedProject,
  otherSchema?: Source,
  only?: readonly string[],
): Repair[] {
  const { spec, seps, isFrozen, options } = prepare(project, otherSchema);
  return [isFrozen ? [] : spec, ...seps.map((sep) => [sep])].flatMap((files) =>
    repairFiles(files, (current) => fixableIn(checkSpecFiles(current, options), only)),
  );
}

/** Makes the present findings each extension's baseline. */
export function planBaselines(root: string, projects: readonly AdoptedProject[]): Edits {
  const edits = new Edits(root);
  for (const project of projects) {
    const baseline = baselineOf(lintAdopted(project));
    if (baseline.length === 0 && !project.manifest.lintBaseline) continue;
    const path = memberPath(project.manifest, "lintBaseline");
    edits.update(MANIFEST_FILE, (text) => setMember(text, path, baseline));
  }
  return edits;
}

/** The paths of the files that are linted. */
export function lintedPaths(project: AdoptedProject): string[] {
  const { spec, schema } = latestFiles(project);
  return [...spec, ...(schema ? [schema] : [])]
    .map(({ name }) => name)
    .concat(project.manifest.seps ?? []);
}

/** The draft's files or, where it has none, the newest release's. */
function latestFiles(project: AdoptedProject) {
  const { draft, releases } = editionsOnDisk(project);
  const latest = (part: "spec" | "schema") => {
    const edition = [...releases, draft].findLast(({ extension }) => extension.files[part]);
    if (edition || draft.layout[part] === undefined) return edition;
    throw new InputError(
      `${draft.layout[part]} does not exist. Restore it or, if it has moved, correct \`${part}\` in ${MANIFEST_FILE}.`,
    );
  };
  const withSpec = latest("spec");
  return {
    spec: withSpec?.extension.files.spec ?? [],
    schema: latest("schema")?.extension.files.schema,
    isFrozen: withSpec?.version !== DRAFT,
  };
}

function prepare(project: AdoptedProject, otherSchema?: Source) {
  const { root, manifest } = project;
  const { spec, schema, isFrozen } = latestFiles(project);
  const rules = {
    ...(manifest.peersIgnoreUnknownKeys && { "schema-closed-object": "off" as const }),
    ...manifest.rules,
  };
  const { findings = [], usable } = schema ? checkSchema(schema, rules) : {};
  const options = {
    rules,
    expectedIdentifier: manifest.identifier || undefined,
    schema: otherSchema ? requireSchema(otherSchema) : usable,
  };
  return {
    spec: documentsOf(spec, root),
    isFrozen,
    seps: documentsOf(
      (manifest.seps ?? []).map((path) => readSource(path, root)),
      root,
    ),
    schemaFindings: [...findings, ...checkSchemaIdentifiers(manifest, usable)],
    options,
  };
}
