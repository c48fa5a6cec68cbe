import type { Edits } from "../../../base/edits.js";
import { ifReadable } from "../../../base/errors.js";
import { append } from "../../../base/group-by.js";
import { isRequirement, RowPlaces } from "../../../extension/row-places.js";
import type { SpecFile } from "../../../extension/spec.js";
import { editionsOnDisk } from "../../../project/editions.js";
import { checksPath } from "../../../project/layout.js";
import { MANIFEST_FILE } from "../../../project/manifest.js";
import type { Project } from "../../../project/project.js";
import { readDraft } from "../../../project/read-extension.js";
import { readChecksFile } from "../../../verify/file/read.js";
import type { TemplateRow, WrittenRequirement } from "../document-templates.js";
import type { ExampleEntries } from "./example-entries.js";
import { claimId, idsFor } from "./ids.js";
import { rowsOfTemplateSentences, rowsOfWritten } from "./known-rows.js";
import {
  fromChecks,
  printEntry,
  printRow,
  printTools,
  schemaFromChecks,
  writeChecksFile,
} from "./print.js";
import { followClaims } from "./protocols.js";
import { addSchemaRows } from "./schema-rows.js";
import { printScalar, YamlEditor } from "./yaml-editor.js";

/** Starts the checks of each adopted extension that can have them, and says why another cannot. */
export function startAllChecks(projects: readonly Project[], edits: Edits): string[] {
  return projects.flatMap((project) => {
    const { identifier } = project.manifest;
    const { spec } = editionsOnDisk(project).draft.extension.files;
    if (spec && identifier) {
      const isNew = edits.readIfPresent(checksPath(project.manifest)) === undefined;
      startChecks(project, edits);
      if (!isNew) return [];
      const contents = describeRows(project, edits);
      if (testableClaimsOf(project, edits).length > 0) return contents;
      return [
        contents,
        `The spec of ${project.manifest.name} claims no protocol revision that \`verify\` speaks, so ${checksPath(project.manifest)} lists all that it does. Remove from \`protocols\` those that the extension is not for.`,
      ];
    }
    const lack = spec ? `an identifier in ${MANIFEST_FILE}` : "a draft of its spec";
    return `${project.manifest.name} got no checks file, which needs ${lack}.`;
  });
}

function describeRows({ manifest }: Project, edits: Edits): string {
  const name = checksPath(manifest);
  const { rows } = readChecksFile({ name, text: edits.read(name) });
  const quoting = rows.filter(({ source }) => !source);
  const untraced = quoting.filter(({ hasChecks, excluded }) => !hasChecks && !excluded);
  return `${name}: checks that follow from the schema: ${rows.length - quoting.length}. Requirements that wait for a check: ${untraced.length} of ${quoting.length}.`;
}

function testableClaimsOf(project: Project, edits: Edits): SpecFile["claims"] {
  return readDraft(project, edits).spec?.claims.filter(({ shapes }) => shapes) ?? [];
}

/** Gives the draft a checks file, unless it has one, and brings it in line with the spec. */
export function startChecks(project: Project, edits: Edits): void {
  const { manifest } = project;
  const path = checksPath(manifest);
  if (edits.readIfPresent(path) === undefined) {
    const spec = readDraft(project, edits).spec as SpecFile;
    const claimed = testableClaimsOf(project, edits);
    writeChecksFile(manifest, edits, spec.name, [], claimed.length > 0 ? claimed : undefined);
  }
  addSchemaRows(project, edits);
  updateChecks(project, edits);
}

/**
 * Brings the draft's checks file, if there is one, in line with the spec in `edits`. A row whose
 * requirement is gone stays, without its line, for the author to decide on.
 */
export function updateChecks(
  project: Project,
  edits: Edits,
  written: readonly WrittenRequirement[] = [],
  entries: ExampleEntries = { tools: {}, methods: {} },
): void {
  const { manifest } = project;
  const name = checksPath(manifest);
  const text = edits.readIfPresent(name);
  if (text === undefined) return;
  const file = readChecksFile({ name, text });
  const extension = readDraft(project, edits);
  if (!extension.spec) return;
  const places = new RowPlaces(file.rows, extension);
  const { pairing, requirements } = places;
  const known = rowsOfWritten(extension, requirements, written);
  if (pairing.requirementsLeft.some((each) => !known.has(each))) {
    for (const [each, row] of rowsOfTemplateSentences(manifest, extension, requirements)) {
      if (!known.has(each)) known.set(each, row);
    }
  }
  const left = new Map(pairing.rowsLeft.map((row) => [row.id, row]));
  for (const requirement of pairing.requirementsLeft) {
    const row = left.get(known.get(requirement)?.id ?? "");
    if (row) pairing.pair(row, requirement);
  }
  // Any other sentence that `add` has written is new, however much it resembles one that is gone.
  places.findReworded(
    pairing.requirementsLeft.filter((each) => !known.has(each)),
    () =>
      ifReadable(() => editionsOnDisk(project).draft.extension.specFiles).find(
        (files) => files.length > 0,
      ),
  );

  const editor = new YamlEditor(file);
  const main = fromChecks(manifest, extension.spec.name);
  if (manifest.identifier) editor.set([], "extension", manifest.identifier);
  if (file.spec) editor.set([], "spec", main);
  // One file of several must not pass for the whole schema.
  const schema = schemaFromChecks(manifest, edits);
  if (file.schema && schema && [file.schema, schema].some(Array.isArray))
    editor.set([], "schema", schema);
  if (manifest.hasRegions) followClaims(editor, file, extension.revisions);
  for (const [index, row] of file.rows.entries()) {
    const path = ["requirements", index];
    const quoted = places.get(row);
    if (!quoted) {
      editor.remove(path, "line");
      continue;
    }
    const home = fromChecks(manifest, quoted.file);
    if (row.file || home !== main) editor.set(path, "file", home);
    if (isRequirement(quoted)) editor.set(path, "level", quoted.level);
    editor.set(path, "line", quoted.line);
    editor.set(path, "text", places.textOf(row));
  }

  const ids = new Set(file.rows.map(({ id }) => id));
  const unknown = pairing.requirementsLeft.filter((each) => !known.has(each));
  const ownIds = idsFor(unknown, extension, ids);
  const added: TemplateRow[] = [];
  const indexes = new Map(file.rows.map((row, index) => [pairing.pairs.get(row), index]));
  const groups = new Map<number, string[]>();
  // A new row goes after that of the requirement before it, or else at the end.
  let previous = file.rows.length - 1;
  for (const requirement of requirements) {
    previous = indexes.get(requirement) ?? previous;
    if (indexes.has(requirement)) continue;
    const row = known.get(requirement);
    if (row) added.push(row);
    const home = fromChecks(manifest, requirement.file);
    const members = {
      id: printScalar(claimId(row?.id ?? (ownIds.get(requirement) as string), ids)),
      level: requirement.level,
      ...(home !== main && { file: printScalar(home) }),
      line: requirement.line,
      text: printScalar(requirement.text, row?.needsQuotes),
    };
    append(groups, previous, printRow(row ?? {}, members));
  }
  const tools = [...printTools([...added, entries])].flatMap(([role, entry]) =>
    file.tools?.[role] ? [] : entry,
  );
  editor.append("tools", tools);
  const methods = Object.entries(entries.methods).filter(([method]) => !file.methods?.[method]);
  editor.append(
    "methods",
    methods.map(([method, entry]) => printEntry(method, entry)),
  );
  editor.insertRows(groups);
  edits.write(name, editor.result());
}
