import type { Edits } from "../../../base/edits.js";
import { InputError } from "../../../base/errors.js";
import { withLineBreaksOf } from "../../../base/line-breaks.js";
import { listFiles } from "../../../base/list-files.js";
import { readOwnPackageJson } from "../../../base/package-info.js";
import type { RequiredExtension } from "../../../extension/document/required-extensions.js";
import { MANIFEST_FILE, type Manifest } from "../../../project/manifest.js";
import { isNewer } from "../../../project/versions.js";
import { PACKAGE_FILE } from "../package-json.js";
import { GENERATED_FOLDER, runtimeFiles, TYPES_PATH } from "./files.js";
import { isEdited } from "./is-edited.js";
import { readStamp, type Stamp } from "./stamp.js";
import { findAddonModules } from "./wiring.js";

/**
 * Brings src/generated's runtime to this version. A current file keeps its formatting, and an edited
 * one its edits, unless `restore` is set.
 */
export function refreshRuntime(
  edits: Edits,
  manifest: Manifest,
  required: RequiredExtension[],
  restore = false,
): void {
  if (!hasHandlers(edits)) return;
  const modules = findAddonModules(edits, manifest.addons);
  const wanted = runtimeFiles(manifest.addons, { modules, required });
  const present = presentFiles(edits, wanted);
  const own = readOwnPackageJson().version;
  for (const { path, stamp } of present) {
    if (stamp && isNewer(stamp.version, own)) {
      throw new InputError(
        `${path} is from create-mcp-extension ${stamp.version}, and this is ${own}. Install the project's dependencies, or run \`upgrade\` from version ${stamp.version} or later.`,
      );
    }
  }

  const kept = new Set<string>();
  for (const { path, stamp } of present) {
    const text = wanted.get(path);
    if (text === undefined) {
      if (!isEdited(stamp)) edits.remove(path);
    } else if (!restore && (isCurrent(stamp, readStamp(text)) || isEdited(stamp))) {
      kept.add(path);
    }
  }
  for (const [path, text] of wanted) {
    if (kept.has(path)) continue;
    const model = edits.readIfPresent(path) ?? edits.read(MANIFEST_FILE);
    edits.write(path, withLineBreaksOf(model, text));
  }
}

/** What is wrong with the runtime that `refreshRuntime` does not fix, and what to do about it. */
export function runtimeProblems(edits: Edits, manifest: Manifest): string[] {
  if (!hasHandlers(edits)) return [];
  return editedFiles(edits, manifest).map(({ path, isWanted }) =>
    isWanted
      ? `${path} has been edited, so it was kept and gets no fixes. Move your change into your own code, and run \`generate --force\`.`
      : `${path} is no part of the runtime and holds your text, so it was kept. Move it out of ${GENERATED_FOLDER}/.`,
  );
}

/** The files of the runtime whose edits `restore` would discard. */
export function editedRuntimePaths(edits: Edits, manifest: Manifest): string[] {
  if (!hasHandlers(edits)) return [];
  return editedFiles(edits, manifest).flatMap(({ path, isWanted }) => (isWanted ? path : []));
}

/** A project that is only a spec and a schema has nothing to run. */
export function hasHandlers(edits: Edits): boolean {
  if (edits.readIfPresent(PACKAGE_FILE) === undefined) return false;
  const enters = (folder: string) => folder !== GENERATED_FOLDER;
  return (
    edits.writtenPaths().includes("src/server.ts") ||
    listFiles(edits.root, "src", enters).length > 0
  );
}

/** Other generators may write beside the runtime. Their files have no stamp, and are passed over. */
function presentFiles(edits: Edits, wanted: Map<string, string>) {
  const listed = listFiles(edits.root, GENERATED_FOLDER).filter(
    (path) => path.endsWith(".ts") && path !== TYPES_PATH,
  );
  return [...new Set([...listed, ...wanted.keys()])].sort().flatMap((path) => {
    const text = edits.readIfPresent(path);
    if (text === undefined) return [];
    const stamp = readStamp(text);
    const isOurs = stamp || wanted.has(path) || path.startsWith(`${GENERATED_FOLDER}/runtime/`);
    return isOurs ? [{ path, stamp }] : [];
  });
}

function editedFiles(edits: Edits, { addons }: Manifest): { path: string; isWanted: boolean }[] {
  const wanted = runtimeFiles(addons);
  return presentFiles(edits, wanted)
    .filter(({ stamp }) => isEdited(stamp))
    .map(({ path }) => ({ path, isWanted: wanted.has(path) }));
}

/** Whether a file was written with the text and the header that it would get now. */
function isCurrent(present: Stamp | undefined, wanted: Stamp | undefined): boolean {
  const members = ["version", "checksum", "syntaxChecksum"] as const;
  return members.every((member) => present?.[member] === wanted?.[member]);
}
