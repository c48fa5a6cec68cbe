import { Edits } from "../../base/edits.js";
import { parseJsonObject } from "../../base/json-edit.js";
import { addEntry, CHANGELOG_FILE } from "../../emit/changelog.js";
import { readDraftSchema } from "../../emit/regenerate.js";
import { freezeDraft } from "../../project/freeze.js";
import { type Project, schemaPath, type Version } from "../../project/project.js";
import type { CheckResult } from "../check/check.js";

/** The frozen copies and the changelog entry for a draft that has passed its checks. */
export function planRelease(
  project: Project,
  date: Version,
  { baseline, changes }: CheckResult,
): Edits {
  const edits = new Edits(project.root);
  const readSchema = (version: Version) =>
    parseJsonObject(schemaPath(version), edits.read(schemaPath(version)));
  // Before the first release the baseline is a commit, which no reader of the changelog has seen.
  const previous = baseline?.release
    ? {
        date: baseline.release,
        identifier: baseline.identifier,
        schema: readSchema(baseline.release),
        changes,
      }
    : undefined;
  const release = { date, manifest: project.manifest, schema: readDraftSchema(edits), previous };
  edits.write(CHANGELOG_FILE, addEntry(edits.readIfPresent(CHANGELOG_FILE), release));
  freezeDraft(edits, date);
  return edits;
}
