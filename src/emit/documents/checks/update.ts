import type { Edits } from "../../../base/edits.js";
import { ifReadable } from "../../../base/errors.js";
import { append, groupBy } from "../../../base/group-by.js";
import { withLineBreaksOf } from "../../../base/line-breaks.js";
import { findExampleSettings } from "../../../extension/example-settings.js";
import type { Extension } from "../../../extension/extension.js";
import { Pairing, tracedRequirements } from "../../../extension/requirements/pairing.js";
import type { Requirement } from "../../../extension/requirements/requirements.js";
import type { SpecFile } from "../../../extension/spec.js";
import { datesOf, SUPPORTED_REVISIONS } from "../../../mcp/revisions/index.js";
import { editionsOnDisk } from "../../../project/editions.js";
import { checksPath } from "../../../project/layout.js";
import { MANIFEST_FILE, type Manifest } from "../../../project/manifest.js";
import type { Project } from "../../../project/project.js";
import { readDraft } from "../../../project/read-extension.js";
import { readChecksFile } from "../../../verify/file/read.js";
import { featureRows } from "./feature-rows.js";
import { claimId, idFor } from "./ids.js";
import { fromChecks, renderHeader, type TemplateRow, templateRows } from "./template-rows.js";
import { printScalar, YamlEditor } from "./yaml-editor.js";

/** Starts the checks of each adopted extension that can have them, and says why another cannot. */
export function startAllChecks(projects: readonly Project[], edits: Edits): string[] {
  return projects.flatMap((project) => {
    const { identifier } = project.manifest;
    const { spec } = editionsOnDisk(project).draft.extension.files;
    if (spec && identifier) {
      startChecks(project, edits);
      return [];
    }
    const lack = spec ? `an identifier in ${MANIFEST_FILE}` : "a draft of its spec";
    return `${project.manifest.name} got no checks file, which needs ${lack}.`;
  });
}

/** Gives the draft a checks file, unless it has one, and brings it in line with the spec. */
export function startChecks(project: Project, edits: Edits): void {
  const { manifest } = project;
  const path = checksPath(manifest);
  if (edits.readIfPresent(path) === undefined) {
    const spec = readDraft(project, edits).spec as SpecFile;
    const claimed = spec.claims.filter(({ shapes }) => shapes);
    const protocols = datesOf(claimed.length > 0 ? claimed : SUPPORTED_REVISIONS);
    const header = renderHeader(manifest, spec.name, protocols);
    edits.write(path, withLineBreaksOf(spec.document.text, `${header}requirements: []\n`));
  }
  updateChecks(project, edits);
}

/**
 * Brings the draft's checks file, if there is one, in line with the spec in `edits`. A row whose
 * requirement is gone stays, without its line, for the author to decide on.
 */
export function updateChecks(project: Project, edits: Edits): void {
  const { manifest } = project;
  const name = checksPath(manifest);
  const text = edits.readIfPresent(name);
  if (text === undefined) return;
  const file = readChecksFile({ name, text });
  const extension = readDraft(project, edits);
  if (!extension.spec) return;
  const requirements = tracedRequirements(extension);
  const pairing = new Pairing(file.rows, requirements);
  const known =
    pairing.requirementsLeft.length > 0 ? knownRows(manifest, extension, requirements) : undefined;
  const left = new Map(pairing.rowsLeft.map((row) => [row.id, row]));
  for (const requirement of pairing.requirementsLeft) {
    const row = left.get(known?.get(requirement)?.id ?? "");
    if (row) pairing.pair(row, requirement);
  }
  // Any other sentence that `add` has written is new, however much it resembles one that is gone.
  pairing.pairReworded(pairing.requirementsLeft.filter((each) => !known?.has(each)));

  const editor = new YamlEditor(file);
  const main = fromChecks(manifest, extension.spec.name);
  if (manifest.identifier) editor.set([], "extension", manifest.identifier);
  if (file.spec) editor.set([], "spec", main);
  for (const [index, row] of file.rows.entries()) {
    const path = ["requirements", index];
    const requirement = pairing.pairs.get(row);
    if (!requirement) {
      editor.remove(path, "line");
      continue;
    }
    const home = fromChecks(manifest, requirement.file);
    if (row.file || home !== main) editor.set(path, "file", home);
    for (const key of ["level", "line", "text"] as const) editor.set(path, key, requirement[key]);
  }

  const ids = new Set(file.rows.map(({ id }) => id));
  const tools = new Map<string, string>();
  const indexes = new Map(file.rows.map((row, index) => [pairing.pairs.get(row), index]));
  const groups = new Map<number, string[]>();
  // A new row goes after that of the requirement before it, or else at the end.
  let previous = file.rows.length - 1;
  for (const requirement of requirements) {
    previous = indexes.get(requirement) ?? previous;
    if (indexes.has(requirement)) continue;
    const row = known?.get(requirement) ?? untracedRow(requirement);
    for (const [role, entry] of row.tools) if (!file.tools?.[role]) tools.set(role, entry);
    const home = fromChecks(manifest, requirement.file);
    const inFile = home === main ? "" : `file: ${printScalar(home)}\n    `;
    const yaml = row.yaml
      .replace(/(?<=- id: ).*/, printScalar(claimId(row.id, ids)))
      .replace("line: 0", () => `${inFile}line: ${requirement.line}`);
    append(groups, previous, yaml);
  }
  editor.append("tools", [...tools.values()]);
  editor.insertRows(groups);
  edits.write(name, editor.result());
}

/** The rows that this tool has for its own sentences. */
function knownRows(
  manifest: Manifest,
  extension: Extension,
  requirements: readonly Requirement[],
): Map<Requirement, TemplateRow> {
  const [settings = {}] = ifReadable(() => findExampleSettings(extension, "client"));
  const spec = extension.spec?.document.text ?? "";
  const rows = [...templateRows(manifest, spec, settings), ...featureRows(extension)];
  const byText = groupBy(rows, ({ text }) => text);
  const known = new Map<Requirement, TemplateRow>();
  for (const [text, twins] of groupBy(requirements, (each) => each.text)) {
    const own = byText.get(text) ?? [];
    // Several features can have the same sentence, in the schema's order.
    for (const [index, requirement] of twins.entries()) {
      const row = own.at(own.length === twins.length ? index : -1);
      if (row) known.set(requirement, row);
    }
  }
  return known;
}

function untracedRow(requirement: Requirement): TemplateRow {
  const { level, text } = requirement;
  const id = idFor(requirement);
  const yaml = `  - id: ${id}\n    level: ${level}\n    line: 0\n    text: ${printScalar(text)}\n`;
  return { id, text, yaml, tools: new Map() };
}
