import { Edits } from "../../base/edits.js";
import { addEntry, CHANGELOG_FILE } from "../../emit/changelog.js";
import { freezeDraft } from "../../project/freeze.js";
import type { Project, Version } from "../../project/project.js";
import { readDraft, readRelease } from "../../project/read-extension.js";
import type { CheckResult } from "../check/check.js";

/** The frozen copies and the changelog entry for a draft that has passed its checks. */
export function planRelease(
  project: Project,
  date: Version,
  { baseline, changes, accepted }: CheckResult,
): Edits {
  const edits = new Edits(project.root);
  // Before the first release the baseline is a commit, which no reader of the changelog has seen.
  const previous = baseline?.release
    ? {
        date: baseline.release,
        identifier: baseline.identifier,
        schema: readRelease(project, baseline.release).schema,
        changes,
      }
    : undefined;
  const release = {
    date,
    manifest: { ...project.manifest, accepted },
    schema: readDraft(project, edits).validSchema,
    previous,
  };
  edits.write(CHANGELOG_FILE, addEntry(edits.readIfPresent(CHANGELOG_FILE), release));
  freezeDraft(edits, date);
  return edits;
}
