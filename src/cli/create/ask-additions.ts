import { ADDON_NAMES, addonNamed, isAddonName, type KnownAddon } from "../../addons/index.js";
import { ADDABLE_NOUNS } from "../../commands/add/addable-kinds.js";
import type { AnyRequest } from "../../commands/add/addition.js";
import { tryRequest } from "../../commands/add/try-request.js";
import { templateNamed } from "../../commands/create/templates.js";
import { hasPackage } from "../../project/manifest.js";
import { readDraft } from "../../project/read-extension.js";
import { askRequest, listKinds, summaryOf } from "../add/questions.js";
import { ask } from "../ask.js";
import { confirm, selectSeveral } from "../question-kinds.js";
import type { Session } from "../session.js";
import type { Choices } from "./choices.js";
import { draftChoices } from "./try-choices.js";

/** Asks what the extension adds, with the questions of `add`. */
export async function askAdditions(
  session: Session,
  choices: Choices,
): Promise<{ additions: AnyRequest[]; addons: KnownAddon[] }> {
  const { addon: given } = templateNamed(choices.template);
  const works = ({ worksIn }: KnownAddon) =>
    hasPackage(choices) && (!worksIn || choices.revisions.some(worksIn));
  const kinds = listKinds().filter((kind) => kind !== "field");
  const offered = [
    ...kinds,
    ...ADDON_NAMES.filter((name) => name !== given?.name && works(addonNamed(name))),
  ];
  const chosen = await ask<string[]>(selectSeveral("What does it add?", offered, summaryOf));
  const addons = chosen.filter(isAddonName).map(addonNamed);
  const additions: AnyRequest[] = [];
  if (chosen.length === 0) return { additions, addons };

  const { project, edits } = await draftChoices({ ...choices, addons });
  let extension = readDraft(project, edits);
  // Types come first, so that the features can use them.
  for (const kind of new Set(["type", ...kinds] as const)) {
    if (!chosen.includes(kind)) continue;
    const noun = ADDABLE_NOUNS[kind];
    do {
      session.print(session.colors.bold(`\nNew ${noun}`));
      const request = await askRequest(session, extension, { kind });
      extension = tryRequest(extension, request);
      additions.push(request);
    } while (await ask(confirm(`Another ${noun}?`, false)));
  }
  return { additions, addons };
}
