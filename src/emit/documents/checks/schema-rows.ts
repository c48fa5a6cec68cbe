import type { Edits } from "../../../base/edits.js";
import { ifReadable } from "../../../base/errors.js";
import { checksPath } from "../../../project/layout.js";
import type { Project } from "../../../project/project.js";
import { readDraft } from "../../../project/read-extension.js";
import { type CheckRow, readChecksFile } from "../../../verify/file/read.js";
import { GENERIC_CHECKS } from "../../../verify/generic-checks.js";
import { type SchemaCheck, schemaChecksOf } from "../../../verify/schema-rows.js";
import { claimId, slugOf } from "./ids.js";
import { printRow } from "./print.js";
import { printScalar, YamlEditor } from "./yaml-editor.js";

/**
 * Gives each check that follows from an adopted schema a row, unless one has it. No sentence gets
 * it, as only its author knows what it asks. A generated spec's sentences come with their checks.
 */
export function addSchemaRows(project: Project, edits: Edits): void {
  const name = checksPath(project.manifest);
  const text = edits.readIfPresent(name);
  if (text === undefined || project.manifest.hasRegions) return;
  const file = readChecksFile({ name, text });
  const ids = new Set(file.rows.map(({ id }) => id));
  const rows = ifReadable(() => schemaChecksOf(readDraft(project, edits).validSchema))
    .flat()
    .filter((wanted) => !file.rows.some((row) => isRowFor(wanted, row)))
    .map((wanted) => {
      const { check, level, about } = wanted;
      const members = {
        id: claimId(idOf(wanted), ids),
        level,
        source: "schema",
        text: printScalar(GENERIC_CHECKS[check].summary),
        generic: check,
        ...(about && { about: printScalar(about) }),
      };
      return printRow({}, members);
    });
  if (rows.length === 0) return;
  const last = file.rows.findLastIndex(({ source }) => source);
  const editor = new YamlEditor(file);
  editor.insertRows(new Map([[last < 0 ? file.rows.length - 1 : last, rows]]));
  edits.write(name, editor.result());
}

function idOf({ check, about = "" }: SchemaCheck): string {
  return [check, slugOf(about)].filter(Boolean).join("-");
}

/** An excluded row names no check, and is known by its id. */
function isRowFor(wanted: SchemaCheck, { id, source, generic, about }: CheckRow): boolean {
  if (generic.includes(wanted.check) && [undefined, wanted.about].includes(about)) return true;
  return source !== undefined && generic.length === 0 && id === idOf(wanted);
}
