import { Edits } from "../../../base/edits.js";
import { InputError } from "../../../base/errors.js";
import { setMember } from "../../../base/json-edit.js";
import type { WriteOptions } from "../../../base/transaction.js";
import { catchUp, follow } from "../../../emit/follow/follow.js";
import { statePath } from "../../../emit/follow/state.js";
import { LANGUAGES } from "../../../emit/languages.js";
import { editProject } from "../../../project/edit-project.js";
import { type LanguageName, MANIFEST_FILE } from "../../../project/manifest.js";
import type { Project } from "../../../project/project.js";
import { editorSchemaPath } from "../../../project/vendored-tool.js";
import { findCollisions } from "../../create/collisions.js";
import { LINE_LISTS } from "../../create/existing-files.js";
import { nameExampleTool } from "./checks.js";
import { addLines, extendSharedFiles } from "./shared-files.js";
import { findStart, type StartOptions } from "./start.js";
import { moveTool } from "./tool.js";

/** Gives a project that has no code the handlers and tests of every feature that it has by now. */
export function addLanguage(name: LanguageName, options: WriteOptions & StartOptions) {
  return editProject(options, async (original) => {
    const { root, manifest } = original;
    if (manifest.languages.includes(name)) throw new InputError(`The project has ${name} already.`);
    const languages = [...manifest.languages, name];
    const project: Project = { root, manifest: { ...manifest, languages } };
    const edits = new Edits(root);
    const notes = await catchUp(original, edits);
    const start = await findStart(original, edits, options);

    const code = new Edits(root);
    const parts = LANGUAGES[name].create(code, start.project);
    const ownPaths = code.writtenPaths().filter((path) => !LINE_LISTS.includes(path));
    const taken = findCollisions(root, [...ownPaths, "src/generated"]);
    if (taken.length > 0) {
      const list = taken.map((path) => `  ${path}\n`).join("");
      throw new InputError(
        `The ${name} handlers need the place of:\n${list}Nothing was changed. Move what you have there.`,
      );
    }
    for (const path of code.writtenPaths()) addLines(edits, path, code.read(path));
    const shared = extendSharedFiles(original, edits, start.project, parts);
    moveTool(edits, { keepsOld: shared.keepsWorkflow });
    edits.move(statePath(original), statePath(project));
    edits.update(MANIFEST_FILE, (text) =>
      setMember(
        setMember(text, ["languages"], languages),
        ["$schema"],
        `./${editorSchemaPath("manifest")}`,
      ),
    );
    const onTools = nameExampleTool(project, edits);
    const followed = await follow(project, edits, { added: start.features, keepsSpec: true });
    return {
      edits,
      notes: [...notes, ...start.notes, ...shared.notes, ...onTools, ...followed.notes],
    };
  });
}
