import type { Edits } from "../../base/edits.js";
import { addEntry, CHANGELOG_FILE } from "../../emit/changelog.js";
import { freezeChecks } from "../../emit/trace/freeze.js";
import { readRevision } from "../../extension/revision-setting.js";
import { editionsOnDisk } from "../../project/editions.js";
import { freezeDraft } from "../../project/freeze.js";
import { isAdopted } from "../../project/manifest.js";
import { raiseVersion, recordVersion } from "../../project/package-version.js";
import type { Project, Version } from "../../project/project.js";
import { readRelease } from "../../project/read-extension.js";
import type { CheckResult } from "../check/check.js";

/** The frozen copies, the changelog entry and the package's version for a draft that has passed its checks. */
export function planRelease(
  project: Project,
  edits: Edits,
  date: Version,
  { baseline, changes, breaking, accepted }: CheckResult,
): void {
  // Before the first release the baseline is a commit, which no reader of the changelog has seen.
  const previous = baseline?.release
    ? {
        date: baseline.release,
        identifier: baseline.identifier,
        schema: readRelease(project, baseline.release).schema,
        changes,
      }
    : undefined;
  const draft = editionsOnDisk(project).draft.extension;
  const release = {
    date,
    manifest: { ...project.manifest, accepted },
    schema: draft.schema && draft.validSchema,
    hasSpec: draft.files.spec !== undefined,
    revision: readRevision(draft).value,
    previous,
  };
  edits.write(CHANGELOG_FILE, addEntry(edits.readIfPresent(CHANGELOG_FILE), release));
  freezeDraft(project, edits, date);
  freezeChecks(project, edits, date);
  // An adopted repository's package, if it has one, is versioned by its own rules.
  if (isAdopted(project.manifest)) return;
  // `bump` has raised the version for a new identifier.
  if (previous?.identifier === project.manifest.identifier) {
    raiseVersion(edits, project.manifest, breaking.length > 0 ? "breaking" : "compatible");
  }
  recordVersion(edits);
}
