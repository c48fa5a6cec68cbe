import type { CheckResult } from "../check.js";
import { Edits } from "../edits.js";
import { readDraftSchema } from "../generate.js";
import { parseJsonObject } from "../json-text.js";
import { type Project, schemaPath, type Version } from "../project.js";
import { addEntry, CHANGELOG_FILE } from "./changelog.js";
import { freezeDraft } from "./freeze.js";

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
