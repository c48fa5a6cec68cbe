import { isDeepStrictEqual } from "node:util";
import { parse } from "yaml";
import type { Edits } from "../../base/edits.js";
import { groupBy } from "../../base/group-by.js";
import { isJsonObject, type JsonObject } from "../../base/json.js";
import type { Extension } from "../../extension/extension.js";
import { listNamedFeatures } from "../../extension/features.js";
import { RowPlaces } from "../../extension/row-places.js";
import { checksPath } from "../../project/layout.js";
import type { Project } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import { type CheckRow, type ChecksFile, readChecksFile } from "../../verify/file/read.js";
import { exampleEntriesOf } from "../documents/checks/example-entries.js";
import { dropFromChecks, setInChecks } from "../documents/checks/settings.js";
import { YamlEditor } from "../documents/checks/yaml-editor.js";
import type { TemplateRow } from "../documents/document-templates.js";
import { sectionOf } from "../documents/spec/feature-section.js";
import { type ShownFeature, showFeature } from "../feature-examples.js";
import { dueSettings, type Removal, type SchemaChanges } from "./changes.js";
import { Mentions } from "./mentions.js";
import { exampleFeatureOf, exampleRowTest, readingsWithoutStatus } from "./worked-example.js";

/**
 * Takes out the tool's rows and entries that no longer hold, and keeps the declarations valid.
 * `updateChecks` then writes a row for each sentence that lacks one.
 */
export function followInChecks(
  project: Project,
  edits: Edits,
  changes: SchemaChanges,
  force = false,
): void {
  const { manifest } = project;
  const name = checksPath(manifest);
  const text = edits.readIfPresent(name);
  if (text === undefined) return;
  if (changes.altered.length + changes.removed.length > 0) {
    const file = readChecksFile({ name, text });
    const editor = new YamlEditor(file);
    const after = readDraft(project, edits);
    const exampleRows = findExampleRows(file, editor, changes);
    const disposable = new Set(force ? file.rows.keys() : exampleRows);
    const outdated = findOutdatedRows(file, editor, changes, after, disposable);
    for (const index of outdated) disposable.delete(index);
    const kept = exampleRows.filter((index) => disposable.has(index));
    for (const index of replaceReadings(file, editor, changes.removed, kept)) {
      disposable.delete(index);
    }
    dropSteps(file, editor, changes.removed, disposable);
    if (force) dropSetups(file, editor, changes.removed);
    editor.dropItems([], "requirements", outdated);
    dropEntries(file, editor, changes, after, force);
    edits.write(name, editor.result());
  }

  for (const { feature } of changes.removed) {
    if (feature?.kind !== "setting") continue;
    dropFromChecks(edits, manifest, feature.name, (settings, side) => {
      const isOurs = isDeepStrictEqual(settings[feature.name], feature.example);
      return side === feature.sender && (isOurs || force);
    });
  }
  for (const { old, now } of changes.altered) {
    if (old.kind !== "setting" || isDeepStrictEqual(old.example, now.example)) continue;
    setInChecks(edits, manifest, now.name, now.example, (settings, side) => {
      return side === now.sender && isDeepStrictEqual(settings[now.name], old.example);
    });
  }
  for (const { name: key, example, sender } of dueSettings(changes)) {
    setInChecks(edits, manifest, key, example, (settings, side) => {
      return side === sender && !Object.hasOwn(settings, key);
    });
  }
}

/** The rows that are still the worked example's, if one of its features is gone. */
function findExampleRows(
  { yaml }: ChecksFile,
  editor: YamlEditor,
  { removed }: SchemaChanges,
): number[] {
  const removal = removed.find(exampleFeatureOf);
  if (!removal) return [];
  const isExample = exampleRowTest(removal.extension);
  const { requirements = [] } = yaml.value as { requirements?: JsonObject[] };
  return requirements.flatMap((row, index) => (isExample(row, editor.rowText(index)) ? index : []));
}

/** `disposable` has the rows that may go although `add` has not written them so. */
function findOutdatedRows(
  file: ChecksFile,
  editor: YamlEditor,
  { before, altered, removed }: SchemaChanges,
  after: Extension,
  disposable: ReadonlySet<number>,
): number[] {
  // Several features can have the same sentence.
  const stated = groupBy(after.requirements, ({ text }) => text);
  const listed = groupBy(file.rows, ({ text }) => text);
  const outdated = groupBy(
    [
      ...removed.flatMap(({ extension, feature }) => (feature ? rowsOf(extension, feature) : [])),
      ...altered.flatMap(({ old }) => rowsOf(before, old)),
    ],
    ({ text }) => text,
  );
  const current = groupBy(
    altered.flatMap(({ now }) => rowsOf(after, now)),
    ({ text }) => text,
  );
  const orphans = disposable.size > 0 ? findOrphans(file, editor, before, removed) : undefined;
  const places = orphans && new RowPlaces(file.rows, after);

  return file.rows.flatMap((own, index) => {
    const { id, text } = own;
    const isOurs = (row: TemplateRow) =>
      id.replace(/-\d+$/, "") === row.id.replace(/-\d+$/, "") && editor.rowIs(index, row);
    const isWritten = outdated.get(text)?.some(isOurs);
    const mayGo = isWritten || (disposable.has(index) && orphans?.has(index) && !places?.get(own));
    if (!stated.has(text)) return mayGo ? index : [];
    const isSurplus = (listed.get(text)?.length ?? 0) > (stated.get(text)?.length ?? 0);
    const isCurrent = current.get(text)?.some(isOurs) ?? !isSurplus;
    return isWritten && !isCurrent ? index : [];
  });
}

/** The rows whose sentence this command may have deleted, and those that name what is gone. */
function findOrphans(
  { rows }: ChecksFile,
  editor: YamlEditor,
  before: Extension,
  removed: readonly Removal[],
): Set<number> {
  const stated = new Set(before.requirements.map(({ text }) => text));
  const places = new RowPlaces(rows, before);
  const names = removed.flatMap((each) => each.names);
  const speaksOfRemoved = (index: number) =>
    new Mentions(editor.rowText(index)).linesOf(names).length > 0;
  return new Set(
    rows.flatMap((row, index) =>
      stated.has(row.text) || places.get(row) || speaksOfRemoved(index) ? index : [],
    ),
  );
}

/** Whether a step, or one inside it, sends or expects what is gone, or depends on such a setting. */
export function needsRemoved(step: object, removal: Removal): boolean {
  const { names, feature, extension } = removal;
  const { declare, steps = [] } = step as { declare?: unknown; steps?: object[] };
  const value =
    feature?.kind === "setting" && isJsonObject(declare) ? declare[feature.name] : undefined;
  if (value !== undefined && !isDeepStrictEqual(value, feature?.example)) return true;
  if (steps.some((inner) => needsRemoved(inner, removal))) return true;
  const json = JSON.stringify(step);
  // A setting's name stands in each declaration that needs it, and leaves those by itself.
  if (feature?.kind === "setting") {
    return ['"', "."].some((end) => json.includes(`"$${feature.sender}.${feature.name}${end}`));
  }
  if (feature?.isImplicit && json.includes(`"_meta":{"${extension.identifier}":`)) return true;
  return new Mentions(json).linesOf(names).length > 0;
}

/** Keeps the worked example's counting rows testable without `status`. Gives those that it has changed. */
function replaceReadings(
  { rows }: ChecksFile,
  editor: YamlEditor,
  removed: readonly Removal[],
  exampleRows: readonly number[],
): number[] {
  const status = removed.find((each) => exampleFeatureOf(each) === "status");
  const isGone = (step: object) => removed.some((each) => needsRemoved(step, each));
  // Its first step reads the same entry, so it shows that the entry is still as the template has it.
  const reader = exampleRows.map((index) => rows[index]).find((row) => row?.id === "take-one-call");
  const [first] = reader?.steps ?? [];
  if (!status || !first || isGone(first)) return [];
  return exampleRows.filter((index) => {
    const { id, steps = [] } = rows[index] as CheckRow;
    const readings = readingsWithoutStatus(id, status.extension.identifier);
    const places = steps.flatMap((step, place) => (isGone(step) ? place : []));
    if (readings.length === 0 || places.length !== readings.length) return false;
    for (const [order, reading] of readings.entries()) {
      editor.replaceItem(["requirements", index, "steps"], places[order] as number, reading);
    }
    return true;
  });
}

/** The rows that name such a setup have lost their steps with it. */
function dropSetups(
  { setups = {} }: ChecksFile,
  editor: YamlEditor,
  removed: readonly Removal[],
): void {
  const names = Object.entries(setups).flatMap(([name, steps]) =>
    steps.some((step) => removed.some((each) => needsRemoved(step, each))) ? name : [],
  );
  if (names.length > 0 && names.length === Object.keys(setups).length) editor.drop([], "setups");
  else for (const name of names) editor.drop(["setups"], name);
}

/** Steps build on each other, so only a group under `ifPossible` can go without the rest. */
function dropSteps(
  { rows }: ChecksFile,
  editor: YamlEditor,
  removed: readonly Removal[],
  disposable: ReadonlySet<number>,
): void {
  for (const [index, row] of rows.entries()) {
    for (const key of disposable.has(index) ? (["steps", "clientSteps"] as const) : []) {
      const steps: object[] = row[key] ?? [];
      const setup = key === "steps" ? row.setupSteps : [];
      const needing = [...setup, ...steps].filter((step) =>
        removed.some((each) => needsRemoved(step, each)),
      );
      if (needing.length === 0) continue;
      const path = ["requirements", index];
      if (needing.length < steps.length && needing.every((step) => "ifPossible" in step)) {
        editor.dropItems(
          path,
          key,
          needing.map((step) => steps.indexOf(step)),
        );
      } else {
        editor.drop(path, key);
        if (key === "steps") editor.drop(path, "setup");
      }
    }
  }
}

/** An entry that another feature needs too stays. */
function dropEntries(
  file: ChecksFile,
  editor: YamlEditor,
  { altered, removed }: SchemaChanges,
  after: Extension,
  force: boolean,
): void {
  const old = exampleEntriesOf([
    ...removed.flatMap(({ feature }) => feature ?? []),
    ...altered.map((each) => each.old),
  ]);
  if (Object.keys({ ...old.tools, ...old.methods }).length === 0) return;
  const needed = exampleEntriesOf(
    listNamedFeatures(after.validSchema).map((each) => showFeature(after, each)),
  );
  const data = file.yaml.value as Record<string, Record<string, unknown> | undefined>;
  for (const table of ["tools", "methods"] as const) {
    const keys = Object.entries(old[table]).flatMap(([key, yaml]) => {
      const held = data[table]?.[key];
      if (held === undefined || key in needed[table]) return [];
      return isDeepStrictEqual(held, parse(yaml)) || (force && table === "tools") ? key : [];
    });
    if (keys.length > 0 && keys.length === Object.keys(data[table] ?? {}).length) {
      editor.drop([], table);
    } else for (const key of keys) editor.drop([table], key);
  }
}

function rowsOf(extension: Extension, feature: ShownFeature): TemplateRow[] {
  return sectionOf(extension, feature)
    .render(2)
    .written.flatMap(({ row }) => (row.formerText ? [row, { ...row, text: row.formerText }] : row));
}
