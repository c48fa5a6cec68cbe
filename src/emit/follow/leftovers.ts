import type { Node } from "yaml";
import type { Edits } from "../../base/edits.js";
import { ifReadable } from "../../base/errors.js";
import { locateIn } from "../../base/positions.js";
import { parseOutline } from "../../markdown/parse.js";
import { draftExamples } from "../../project/example-files.js";
import { checksPath } from "../../project/layout.js";
import { type Project, readmePath, sepPaths } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import { type CheckRow, readChecksFile } from "../../verify/file/read.js";
import { findMigrations } from "../documents/spec/migration.js";
import type { CodeEditor, Leftover } from "../language.js";
import type { Removal } from "./changes.js";
import { needsRemoved } from "./checks.js";
import { Mentions, regionSpans } from "./mentions.js";
import { Sections } from "./sections.js";

/** The places that still speak of each removal, in the files as `edits` has them. */
export function findLeftovers(
  project: Project,
  edits: Edits,
  removals: readonly Removal[],
  editors: readonly CodeEditor[],
): Map<Removal, Leftover[]> {
  const found = new Map(removals.map((removal) => [removal, [] as Leftover[]]));
  if (removals.length === 0) return found;
  const specs = readDraft(project, edits).files.spec?.map(({ name }) => name) ?? [];
  for (const path of [...specs, ...sepPaths(project, edits), readmePath(edits)]) {
    const text = edits.readIfPresent(path);
    if (text === undefined) continue;
    const outline = parseOutline(text);
    // A migration records what an earlier edition had.
    const mentions = new Mentions(text, regionSpans(outline), findMigrations(outline));
    const sections = specs.includes(path) ? new Sections(outline) : undefined;
    for (const [removal, places] of found) {
      const section = removal.hasSuccessor ? undefined : sections?.ofRemoved(removal);
      if (section) {
        const line = mentions.lineAt(section.start);
        places.push({ path, line, what: "its section", isDeletable: true });
      }
      for (const line of mentions.linesOf(removal.names, section)) {
        places.push({ path, line, what: "names it" });
      }
    }
  }
  findInChecks(edits, checksPath(project.manifest), found);
  findInExampleFiles(project, edits, found);
  for (const editor of editors) {
    for (const [removal, places] of editor.findLeftovers(edits, removals)) {
      found.get(removal)?.push(...places);
    }
  }
  return new Map([...found].filter(([, places]) => places.length > 0));
}

/** The files of a definition that is gone, and the lines of others that have a lost name as a key. */
function findInExampleFiles(project: Project, edits: Edits, found: Map<Removal, Leftover[]>): void {
  for (const { path, definition } of draftExamples(project)) {
    const [text] = ifReadable(() => edits.readIfPresent(path));
    if (text === undefined) continue;
    for (const [{ definitions, names }, places] of found) {
      if (definitions.includes(definition)) {
        places.push({ path, line: 1, what: `an example of ${definition}` });
        continue;
      }
      const keys = [...text.matchAll(/"((?:[^"\\]|\\.)*)"(\s*:)?/g)].filter(
        ([, name = "", colon]) => colon && names.includes(name),
      );
      const locate = locateIn(text);
      for (const line of new Set(keys.map(({ index }) => locate(index).line))) {
        places.push({ path, line, what: "names it" });
      }
    }
  }
}

/** One place for each setup and row, and one for each other line above the rows. */
function findInChecks(edits: Edits, path: string, found: Map<Removal, Leftover[]>): void {
  const text = edits.readIfPresent(path);
  if (text === undefined) return;
  const { rows, setups = {}, yaml } = readChecksFile({ name: path, text });
  const mentions = new Mentions(text);
  for (const [removal, places] of found) {
    const named = new Set<CheckRow>();
    const inSetups = new Set<number>();
    for (const [name, steps] of Object.entries(setups)) {
      if (!steps.some((step) => needsRemoved(step, removal))) continue;
      const node = yaml.document.getIn(["setups", name], true) as Node | undefined;
      const [start = 0, end = 1] = node?.range ?? [];
      const line = mentions.lineAt(start);
      for (let each = line; each <= mentions.lineAt(end - 1); each++) inSetups.add(each);
      places.push({ path, line, what: `the setup ${name}`, isDeletable: true });
    }
    for (const line of mentions.linesOf(removal.names)) {
      if (inSetups.has(line)) continue;
      const row = rows.findLast(({ position }) => position.line <= line);
      if (row) named.add(row);
      else places.push({ path, line, what: "names it" });
    }
    for (const row of rows) {
      const steps = [...row.setupSteps, ...(row.steps ?? []), ...(row.clientSteps ?? [])];
      const { line } = row.position;
      if (steps.some((step) => needsRemoved(step, removal))) {
        places.push({ path, line, what: `steps of the row ${row.id}`, isDeletable: true });
      } else if (named.has(row)) places.push({ path, line, what: `the row ${row.id}` });
    }
  }
}

export function describePlace({ path, line, what }: Leftover): string {
  return `  ${path}:${line}  ${what}`;
}

export function describeLeftovers(leftovers: Map<Removal, Leftover[]>): string[] {
  return [...leftovers].flatMap(([{ label }, places]) => [
    `The ${label} is gone from the schema, and these places still speak of it:`,
    ...places.map(describePlace),
    places.some(({ isCode }) => isCode)
      ? "Edit or delete them. Until then `generate --check` fails, and so may the build and the tests."
      : "Edit or delete them. Until then `generate --check` fails.",
  ]);
}
