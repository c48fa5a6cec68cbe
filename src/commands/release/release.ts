import type { Edits } from "../../base/edits.js";
import { removeMember } from "../../base/json-edit.js";
import { addEntry, CHANGELOG_FILE } from "../../emit/documents/changelog.js";
import { freezeChecks } from "../../emit/documents/checks/freeze.js";
import { languagesOf } from "../../emit/languages.js";
import { readRevision } from "../../extension/revision-setting.js";
import type { ComparisonPlan } from "../../project/baselines.js";
import type { Edition } from "../../project/editions.js";
import { freezeDraft } from "../../project/freeze.js";
import { DRAFT, type Version } from "../../project/layout.js";
import { MANIFEST_FILE, memberPath } from "../../project/manifest.js";
import type { Project } from "../../project/project.js";
import type { CheckResult } from "../check/check.js";

/** The frozen copies, the changelog entry and the package's version for a draft that has passed its checks. */
export function planRelease(
  project: Project,
  edits: Edits,
  date: Version,
  { plan, changes, breaking, accepted }: CheckResult,
): void {
  // Before the first release the baseline is a commit, which no reader of the changelog has seen.
  const old = releaseComparedIn(plan);
  const previous = old && {
    date: old.version,
    identifier: old.extension.identifier,
    changes,
  };
  const draft = plan.onDisk.draft.extension;
  const release = {
    date,
    manifest: project.manifest,
    accepted,
    schema: draft.schema && draft.validSchema,
    hasSpec: draft.files.spec !== undefined,
    revision: readRevision(draft).value,
    previous,
  };
  edits.write(CHANGELOG_FILE, addEntry(edits.readIfPresent(CHANGELOG_FILE), release));
  if (!project.manifest.isPublished) {
    const path = memberPath(project.manifest, "published");
    edits.update(MANIFEST_FILE, (text) => removeMember(text, path));
  }
  freezeDraft(project, edits, date);
  freezeChecks(project, edits, date);
  for (const language of languagesOf(project)) {
    // `bump` has raised the version for a new identifier.
    if (previous?.identifier === project.manifest.identifier) {
      language.raiseVersion(project, edits, breaking.length > 0 ? "breaking" : "compatible");
    }
    language.recordVersion(project, edits);
  }
}

/** The draft's baseline, if that is a release and not a commit. */
export function releaseComparedIn({ draft }: ComparisonPlan): Edition | undefined {
  return draft?.old.version === DRAFT ? undefined : draft?.old;
}
