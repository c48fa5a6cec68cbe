import { applyPatch, structuredPatch } from "diff";
import type { Edits } from "../../../base/edits.js";
import { InputError } from "../../../base/errors.js";
import { withLineBreaksOf } from "../../../base/line-breaks.js";
import type { LanguageParts, NewProject } from "../../../emit/language.js";
import { renderRepositoryFiles } from "../../../emit/repository-files.js";
import {
  GUIDE,
  type Project,
  readmePath,
  SECOND_GUIDE,
  sepPaths,
} from "../../../project/project.js";
import { ADOPTED_TOOL } from "../../../project/vendored-tool.js";
import { LINE_LISTS, mergeLines } from "../../create/existing-files.js";
import { documentTemplates } from "../../create/render.js";

const SEP_TEMPLATE = "seps/0000-[name].md";

/** Writes the file, or adds to a list such as .gitignore the lines that it lacks. */
export function addLines(edits: Edits, path: string, text: string): void {
  const present = edits.readIfPresent(path);
  edits.write(path, present === undefined ? text : mergeLines(path, present, text));
}

/**
 * Puts a language's parts in the README, the guides, the workflow and the SEP. Where the author has
 * changed a line that would go, the file stays, and the new one is written beside it.
 */
export function extendSharedFiles(
  project: Project,
  edits: Edits,
  values: NewProject,
  parts: LanguageParts,
): { notes: string[]; keepsWorkflow: boolean } {
  const before = renderRepositoryFiles(values, {}, false);
  const guide = edits.readIfPresent(SECOND_GUIDE) === undefined ? GUIDE : SECOND_GUIDE;
  const places: Record<string, string> = { "README.md": readmePath(edits), [GUIDE]: guide };
  const notes: string[] = [];
  let keepsWorkflow = false;
  for (const [name, rendered] of renderRepositoryFiles(values, parts, true)) {
    const path = places[name] ?? name;
    const [old = "", now = ""] = [before.get(name), rendered].map((text) =>
      text?.replaceAll(GUIDE, guide),
    );
    const present = edits.readIfPresent(path);
    if (LINE_LISTS.includes(path)) addLines(edits, path, now);
    else if (present === undefined) notes.push(`There is no ${path} to add the handlers to.`);
    else if (!patch(edits, path, old, now)) {
      const beside = path.replace(/\.\w+$/, ".new$&");
      if (edits.readIfPresent(beside) !== undefined) {
        throw new InputError(`The new ${path} needs the place of ${beside}. Nothing was changed.`);
      }
      edits.write(beside, withLineBreaksOf(present, now));
      notes.push(`Kept ${path}, which you have edited. Merge ${beside} into it.`);
    }
    if (path.endsWith(".yml"))
      keepsWorkflow = (edits.readIfPresent(path) ?? ADOPTED_TOOL).includes(ADOPTED_TOOL);
  }
  if (keepsWorkflow) notes.push(`Delete ${ADOPTED_TOOL} once no workflow runs it.`);

  const sepWith = (each: LanguageParts) => documentTemplates(values, each, "").render(SEP_TEMPLATE);
  for (const sep of sepPaths(project, edits)) {
    if (patch(edits, sep, sepWith({}), sepWith(parts))) continue;
    notes.push(`Kept ${sep}. Name the handlers under "Reference Implementation".`);
  }
  return { notes, keepsWorkflow };
}

/** Makes in the file the changes that lead from `old` to `now`: all, or none. */
function patch(edits: Edits, path: string, old: string, now: string): boolean {
  const changes = structuredPatch(path, path, old, now, "", "", { context: 1 });
  const patched = applyPatch(edits.read(path), changes);
  if (patched !== false) edits.write(path, patched);
  return patched !== false;
}
