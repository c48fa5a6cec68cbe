import { ADDON_NAMES, type AddonName } from "../../addons/index.js";
import { readSourceIfPresent } from "../../base/disk.js";
import type { Edits } from "../../base/edits.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";
import { applyTextEdits, type TextEdit } from "../../base/text-edits.js";
import { loadCompiled } from "../../emit/templates/compiled.js";
import { GENERATED_FOLDER } from "../../emit/typescript/runtime/files.js";
import { checksumOf } from "../../emit/typescript/runtime/stamp.js";
import { rewrite } from "../../markdown/edit/rewrite.js";
import { parseOutline } from "../../markdown/parse.js";
import { listAuthorsFiles, MENTIONS_PATHS } from "../authors-files.js";
import { CODE, compiled, readCode, redirect } from "../references.js";
import { chooseKept } from "./keep.js";
import { EMBED_SCRIPT, OLD_MODULES, type OldModule } from "./modules.js";

const OLD_FOLDER = "src/runtime/";

/** The add-ons whose old code is there, or undefined if none of the old runtime is. */
export function addonsInUse(edits: Edits): AddonName[] | undefined {
  const present = presentModules(edits);
  if (present.length === 0) return undefined;
  return ADDON_NAMES.filter((addon) => present.some((module) => module.addon === addon));
}

/**
 * Removes the runtime that 0.1.0 copied into the project, and points the author's files at the
 * generated one. What has to stay is left for a later run, and the returned notes say why.
 */
export function retireOldRuntime(edits: Edits, addons: readonly AddonName[]): string[] {
  const oldPaths = OLD_MODULES.map(fileOf);
  const paths = listAuthorsFiles(edits).filter((path) => !oldPaths.includes(path));
  const read = (path: string) => readCode(path, edits.read(path), OLD_MODULES);
  const authors = paths
    .filter((path) => CODE.test(path) && edits.readIfPresent(path) !== undefined)
    .map(read);
  const present = new Map(presentModules(edits).map((module) => [module, read(fileOf(module))]));

  const { kept, notes } = chooseKept(present, authors);
  const moved = OLD_MODULES.filter(
    (module) => !kept.has(module) && (!module.addon || addons.includes(module.addon)),
  );
  const removed = moved.filter((module) => present.has(module));
  for (const module of removed) edits.remove(fileOf(module));
  for (const file of authors) edits.write(file.path, redirect(file, moved));

  const own = paths.filter((path) => path.startsWith(OLD_FOLDER));
  const staying = [...kept].map(fileOf).sort();
  if (kept.size > 0) {
    notes.push(
      "Until then, these files of 0.1.0 stay in use, and get no fixes:",
      ...staying.map((path) => `  ${path}`),
    );
  }
  // The author may have deleted the old files already, and left only the imports to do.
  const isImported = authors.some(({ references }) =>
    references.some(({ module, replacement }) => replacement && moved.includes(module)),
  );
  if (removed.length === 0 && !isImported) return notes;

  if (moved.some(({ path }) => path.endsWith("/view/html"))) updateEmbedScript(edits);
  for (const path of paths.filter((path) => MENTIONS_PATHS.test(path))) {
    edits.update(path, (text) => {
      const changes = mentionEdits(text, moved, [...staying, ...own]);
      return path.endsWith(".json") || changes.length === 0
        ? applyTextEdits(text, changes)
        : rewrite(parseOutline(text), changes);
    });
  }
  return [...notes, ...own.map((path) => `${path} is your own, so it stays where it is.`)];
}

function fileOf({ path }: OldModule): string {
  return `${path}.ts`;
}

function presentModules(edits: Edits): OldModule[] {
  return OLD_MODULES.filter((module) => edits.readIfPresent(fileOf(module)) !== undefined);
}

function updateEmbedScript(edits: Edits): void {
  const { path, checksum } = EMBED_SCRIPT;
  const original = readSourceIfPresent(path, edits.root)?.text;
  if (original === undefined) return;
  if (checksumOf(original) === checksum) {
    edits.write(
      path,
      withLineBreaksOf(original, String(loadCompiled("typescript/app").files[path])),
    );
  } else {
    edits.update(path, (text) => text.replaceAll("dist/runtime/view", "dist/generated/app"));
  }
}

/** A `.ts` path points a reader at the code, and a `.js` path is something to import. */
function mentionEdits(text: string, moved: OldModule[], staying: string[]): TextEdit[] {
  const renames = new Map<string, string>();
  for (const { path, source, successor } of moved) {
    renames.set(`${path}.ts`, `${source}.ts`).set(`${path}.js`, `${successor}.js`);
    if (path === compiled(path)) continue;
    for (const end of [".js", ".d.ts"])
      renames.set(compiled(path) + end, compiled(successor) + end);
  }
  for (const [folder, successor] of [
    ["", ""],
    ["tasks/", "tasks/"],
    ["view/", "app/"],
  ]) {
    if (staying.some((path) => path.startsWith(OLD_FOLDER + folder))) continue;
    renames.set(OLD_FOLDER + folder, `${GENERATED_FOLDER}/runtime/${successor}`);
  }
  const paths = text.matchAll(/(?<![\w-]\/?)(?:src|dist|examples)\/[\w/-]*(?:\.d\.ts|\.[jt]s\b)?/g);
  return [...paths].flatMap(({ 0: path, index }) => {
    const renamed = renames.get(path) ?? renames.get(`${path}/`)?.slice(0, -1);
    return renamed ? [{ start: index, end: index + path.length, text: renamed }] : [];
  });
}
