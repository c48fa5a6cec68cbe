import { LocatedError } from "../../base/json-text.js";
import type { Source } from "../../base/source.js";
import type { Extension } from "../../extension/extension.js";
import { isRequirement, RowPlaces } from "../../extension/row-places.js";
import { toFindings } from "../../lint/check.js";
import { checksInvalid, checksInvalidMessages } from "../../lint/rules/checks-invalid.js";
import { traceRules } from "../../lint/rules/index.js";
import { revisionUnknown } from "../../lint/rules/revision-unknown.js";
import { revisionOf } from "../../mcp/revisions/index.js";
import type { Manifest } from "../../project/manifest.js";
import type { FindingData } from "../../report/finding.js";
import { unknownRevision } from "../../report/unknown-revision.js";
import {
  type CheckRow,
  type ChecksFile,
  locateRevisions,
  readChecksFile,
} from "../../verify/file/read.js";
import { findNotImplied } from "../../verify/schema-rows.js";

/** Holds a checks file to the spec's requirements. */
export function lintChecksFile(
  source: Source,
  extension: Extension,
  settings?: Manifest["rules"],
): FindingData[] {
  let checks: ChecksFile;
  try {
    checks = readChecksFile(source);
  } catch (error) {
    if (!(error instanceof LocatedError)) throw error;
    const problem = { message: checksInvalidMessages.unreadable({ reason: error.reason }) };
    return toFindings(checksInvalid, problem, { file: source.name, ...error.position }, settings);
  }
  const { rows } = checks;
  const places = new RowPlaces(rows, extension);
  places.findReworded();
  const placeOf = ({ position }: CheckRow) => ({ file: source.name, ...position });
  const tracing = {
    rows: rows
      .filter((row) => !row.source)
      .map((row) => {
        const quoted = places.get(row);
        const { level } = quoted && isRequirement(quoted) ? quoted : row;
        return {
          ...row,
          place: placeOf(row),
          isTraced: row.hasChecks || row.excluded !== undefined,
          current: quoted && { ...quoted, level, text: places.textOf(row) },
        };
      }),
    withoutRow: places.pairing.requirementsLeft,
    notImplied: rows.some((row) => row.source)
      ? findNotImplied(rows, extension).map((row) => ({ id: row.id, place: placeOf(row) }))
      : [],
  };
  const unknown = [...locateRevisions(checks)].flatMap(([date, position]) => {
    const { readAs } = revisionOf(date);
    if (!readAs) return [];
    const message = unknownRevision(date, { readAs });
    return toFindings(revisionUnknown, { message }, { file: source.name, ...position }, settings);
  });
  const untraced = traceRules.flatMap((rule) =>
    [...rule.check(tracing)].flatMap(({ place, ...problem }) =>
      toFindings(rule, problem, place, settings),
    ),
  );
  return [...unknown, ...untraced];
}
