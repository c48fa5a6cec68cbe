import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { readSource } from "../../base/disk.js";
import type { Edits } from "../../base/edits.js";
import { pathFrom } from "../../base/paths.js";
import type { Candidate } from "../../compare/accepted.js";
import { sourcesOf } from "../../extension/extension.js";
import { findKeywords } from "../../extension/prose/keywords.js";
import { STAGES } from "../../mcp/stages.js";
import type { ProjectPlan } from "../../project/baselines.js";
import {
  type Edition,
  findCounterpart,
  findManifestFolder,
  manifestsIn,
} from "../../project/editions.js";
import type { StartingPoint } from "../../project/git/starting-point.js";
import { DRAFT, layoutOf } from "../../project/layout.js";
import { MANIFEST_FILE } from "../../project/manifest.js";
import { listFolder, type Project, type Workspace } from "../../project/project.js";
import { isPartOfSpec } from "../../project/spec-paths.js";
import { defineMessages, type FindingMessage } from "../../report/message.js";

const say = defineMessages({
  unchecked: (path: string, extension: string) => ({
    message: `\`${path}\` was part of \`${extension}\`, and the manifest no longer names it. A break in it would pass.`,
    hint: "Restore the path. If the file has moved, delete the old one.",
  }),
  extensionRemoved: (name: string) => ({
    message: `The extension \`${name}\` was removed from the manifest, so nothing in it was compared.`,
    hint: "Restore it or, if it is withdrawn or has moved to another repository, accept this.",
  }),
});

/** An edit to the manifest can take a file out of the comparison, and a break along with it. */
export function findUncheckedFiles(
  project: Project,
  { onDisk, past }: ProjectPlan,
  edits?: Edits,
): Candidate[] {
  if (!past) return [];
  const exists = (path: string) =>
    edits ? edits.readIfPresent(path) !== undefined : existsSync(join(project.root, path));
  const { draft, releases } = onDisk;
  const checked = new Set([draft, ...releases].flatMap(namesOf));
  const top = past.commit.repository.root;
  const leftBehind = [past.draft, ...past.releases]
    .flatMap(namesOf)
    .map((name) => pathFrom(project.root, join(top, name.slice(name.indexOf(":") + 1))))
    .filter((path) => !checked.has(path) && exists(path));
  const dropped = (["spec", "schema"] as const).flatMap((part) =>
    past.draft.extension.files[part] && draft.layout[part].length === 0
      ? past.draft.layout[part]
      : [],
  );
  return [...new Set([...leftBehind, ...dropped])].map((path) =>
    inManifest("file-unchecked", path, say.unchecked(path, project.manifest.name)),
  );
}

export function findRemovedExtensions(
  workspace: Workspace,
  { commit }: StartingPoint,
): Candidate[] {
  const folder = findManifestFolder(workspace.root, workspace.extensions, commit);
  const earlier = folder === undefined ? [] : manifestsIn(commit, folder);
  const kept = new Set(workspace.extensions.map((manifest) => findCounterpart(manifest, earlier)));
  return earlier
    .filter((manifest) => !kept.has(manifest))
    .map(({ name }) => name)
    .map((name) => inManifest("extension-removed", name, say.extensionRemoved(name)));
}

/** A spec that arrives in a folder of specs is not guarded until the manifest names it. */
export function findUnlistedSpecs({ root, extensions }: Workspace): string[] {
  const specs = extensions.flatMap((manifest) => layoutOf(manifest).spec);
  const folders = specs
    .map(posix.dirname)
    .filter((folder) => [DRAFT, ...STAGES].includes(posix.basename(folder)));
  return [...new Set(folders)]
    .flatMap((folder) => listFolder(root, folder).map((name) => `${folder}/${name}`))
    .filter((path) => isPartOfSpec(posix.basename(path)) && !specs.includes(path))
    .filter((path) =>
      findKeywords(readSource(path, root).text).some(({ level }) => level !== "may"),
    );
}

function namesOf({ extension: { files } }: Edition): string[] {
  return sourcesOf(files).map(({ name }) => name);
}

export function inManifest(rule: string, change: string, message: FindingMessage): Candidate {
  const place = { file: MANIFEST_FILE, line: 1, column: 1 };
  return {
    finding: { rule, severity: "error", message, ...place, change },
    entry: { rule, place: MANIFEST_FILE, change },
  };
}
