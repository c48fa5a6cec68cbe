import { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import type { JsonValue } from "../../base/json.js";
import { setMember } from "../../base/json-edit.js";
import { regenerate, regenerateDocuments } from "../../emit/regenerate.js";
import { runtimeProblems } from "../../emit/runtime/refresh.js";
import { addMigration, withoutListedChanges } from "../../emit/spec/migration.js";
import { nextIdentifier } from "../../mcp/identifier.js";
import { type AcceptedFinding, MANIFEST_FILE } from "../../project/manifest.js";
import { raiseVersion } from "../../project/package-version.js";
import { type Project, specPath } from "../../project/project.js";
import { type CheckOptions, type CheckResult, checkProject } from "../check/check.js";
import { renameInFiles } from "./rename-files.js";

export interface BumpPlan {
  identifier: string;
  edits: Edits;
  /** The comparison that the migration section comes from. */
  comparison: CheckResult;
  /** The accepted findings that the new identifier makes needless. */
  dropped: AcceptedFinding[];
  /** What is left to do about the runtime. */
  notes: string[];
}

export async function planBump(project: Project, options: CheckOptions): Promise<BumpPlan> {
  const { manifest } = project;
  const identifier = nextIdentifier(manifest.identifier);
  const edits = new Edits(project.root);
  const comparison = withoutListedChanges(
    await compareWithLastEdition(project, options),
    edits.read(specPath(manifest)),
    manifest,
  );
  const bumped = { ...project, manifest: { ...manifest, identifier } };

  // Renaming edits the regions too, so this is the last moment to find an author's edit in one.
  regenerateDocuments(project, edits);
  renameInFiles(edits, manifest.identifier, identifier);
  edits.update(specPath(manifest), (text) => addMigration(text, manifest, identifier, comparison));
  edits.update(MANIFEST_FILE, (text) => setMember(text, ["identifier"], identifier));
  raiseVersion(edits, manifest, "breaking");

  const accepted = manifest.accepted ?? [];
  const kept = accepted.length > 0 ? await keepNeeded(bumped, options) : [];
  if (kept.length < accepted.length) {
    edits.update(MANIFEST_FILE, (text) => setMember(text, ["accepted"], kept as JsonValue));
  }
  const dropped = accepted.filter((entry) => !kept.includes(entry));
  regenerate(bumped, edits, { force: true });
  return { identifier, edits, comparison, dropped, notes: runtimeProblems(edits, manifest) };
}

/** An identifier that was never released is known to its peers by the last commit. */
async function compareWithLastEdition(
  project: Project,
  options: CheckOptions,
): Promise<CheckResult> {
  const isCurrent = ({ baseline }: CheckResult) =>
    baseline?.identifier === project.manifest.identifier;
  const usual = await checkProject(project, options);
  if (options.against !== undefined || !usual.baseline || isCurrent(usual)) return usual;
  try {
    const committed = await checkProject(project, { ...options, against: "HEAD" });
    return isCurrent(committed) ? committed : usual;
  } catch (error) {
    // Without a commit of the project, the release is all that there is.
    if (error instanceof InputError) return usual;
    throw error;
  }
}

/** A new identifier excuses every change to the draft, but none that a release holds. */
async function keepNeeded(bumped: Project, { ci }: CheckOptions): Promise<AcceptedFinding[]> {
  const { stale } = await checkProject(bumped, { ci });
  return bumped.manifest.accepted?.filter((_, index) => !stale.includes(index)) ?? [];
}
