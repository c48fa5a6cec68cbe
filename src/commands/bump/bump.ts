import { existsSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { MAX_FILE_BYTES } from "../../base/disk.js";
import { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import type { JsonValue } from "../../base/json.js";
import { setMember } from "../../base/json-edit.js";
import { listFiles } from "../../base/list-files.js";
import { decodeText } from "../../base/source.js";
import { regenerate } from "../../emit/regenerate.js";
import { runtimeProblems } from "../../emit/runtime/refresh.js";
import { addMigration, withoutListedChanges } from "../../emit/spec/migration.js";
import {
  findMovedAnchors,
  nextIdentifier,
  type Rename,
  renameInMarkdown,
  renamerOf,
} from "../../extension/rename.js";
import { type AcceptedFinding, MANIFEST_FILE } from "../../project/manifest.js";
import { type Project, specPath } from "../../project/project.js";
import { type CheckOptions, type CheckResult, checkProject } from "../check/check.js";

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

/** Releases and the changelog are history; the rest is not the author's text. */
const UNTOUCHED_FOLDER =
  /^(vendor|dist|coverage|(schema|specification)\/\d{4}-\d{2}-\d{2})$|(^|\/)(node_modules|\.(?!github$)[^/]*)$/;
const UNTOUCHED_FILE =
  /^(CHANGELOG\.md|mcp-extension\.json)$|(^|\/)(\.[^/]*|[^/]*[.-]lock(\.json|\.yaml)?)$/i;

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

  renameEverywhere(edits, renamerOf(manifest.identifier));
  edits.update(specPath(manifest), (text) => addMigration(text, manifest, identifier, comparison));
  edits.update(MANIFEST_FILE, (text) => setMember(text, ["identifier"], identifier));

  const accepted = manifest.accepted ?? [];
  const kept = accepted.length > 0 ? await keepNeeded(bumped, accepted, options) : [];
  if (kept.length < accepted.length) {
    edits.update(MANIFEST_FILE, (text) => setMember(text, ["accepted"], kept as JsonValue));
  }
  const dropped = accepted.filter((entry) => !kept.includes(entry));
  regenerate(bumped, edits);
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
async function keepNeeded(
  bumped: Project,
  accepted: AcceptedFinding[],
  { ci }: CheckOptions,
): Promise<AcceptedFinding[]> {
  const { unaccepted } = await checkProject(
    { ...bumped, manifest: { ...bumped.manifest, accepted: [] } },
    { ci },
  );
  return accepted.filter((entry) =>
    unaccepted.some(
      ({ rule, place, change }) =>
        entry.rule === rule && entry.place === place && entry.change === change,
    ),
  );
}

function renameEverywhere(edits: Edits, rename: Rename): void {
  const { root } = edits;
  const enters = (folder: string) =>
    !UNTOUCHED_FOLDER.test(folder) && !existsSync(join(root, folder, MANIFEST_FILE));
  const files = listFiles(root, "", { enters }).filter(
    (path) => !UNTOUCHED_FILE.test(path) && isText(join(root, path)),
  );
  const anchors = new Map(
    files
      .filter((path) => /\.mdx?$/.test(path))
      .map((path) => [path, findMovedAnchors(edits.read(path), rename)]),
  );
  for (const path of files) {
    const relink = (destination: string) => {
      const [file, anchor = ""] = destination.split("#");
      const moved = anchors.get(file ? posix.join(posix.dirname(path), file) : path)?.get(anchor);
      return moved ? `${file}#${moved}` : destination;
    };
    edits.update(path, (text) =>
      anchors.has(path) ? renameInMarkdown(text, rename, relink) : rename(text),
    );
  }
}

function isText(path: string): boolean {
  return statSync(path).size <= MAX_FILE_BYTES && !decodeText(readFileSync(path)).includes("\0");
}
