import { ADDON_NAMES, type AddonName, isAddonName } from "../../addons/index.js";
import { Edits } from "../../base/edits.js";
import type { AddableKind } from "../../commands/add/addable-kinds.js";
import type { AnyRequest } from "../../commands/add/addition.js";
import { requireWritableWorkspace } from "../../project/edit-project.js";
import {
  hasPackage,
  isLanguageName,
  LANGUAGE_NAMES,
  type LanguageName,
} from "../../project/manifest.js";
import { packageManagerIn } from "../../project/package-manager.js";
import { projectWithRegions } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import { ask } from "../ask.js";
import { select } from "../question-kinds.js";
import type { Session } from "../session.js";
import { addCommandOf } from "./command-line.js";
import { askRequest, listKinds, summaryOf } from "./questions.js";

/** Asks what to add to the project around the working folder. No lock is held meanwhile. */
export async function askInProject(
  session: Session,
  given: AddableKind | undefined,
  flags: Omit<AnyRequest, "kind" | "name">,
): Promise<AddonName | LanguageName | { request: AnyRequest; command: string }> {
  const project = projectWithRegions(requireWritableWorkspace(session));
  const extension = readDraft(project, new Edits(project.root));
  const { manifest } = project;
  const wholes = hasPackage(manifest)
    ? ADDON_NAMES.filter((name) => !manifest.addons.includes(name))
    : LANGUAGE_NAMES;
  const describe = (name: string) =>
    isLanguageName(name) ? "A reference client and server, with tests" : summaryOf(name);
  const kind =
    given ??
    (await ask<AddableKind | AddonName | LanguageName>(
      select("What do you want to add?", [...listKinds(), ...wholes], describe),
    ));
  if (isAddonName(kind) || isLanguageName(kind)) return kind;
  const request = await askRequest(session, extension, { kind, ...flags });
  const manager = hasPackage(manifest)
    ? packageManagerIn(project.root, session.env.npm_config_user_agent)
    : undefined;
  return { request, command: addCommandOf(manager, request) };
}
