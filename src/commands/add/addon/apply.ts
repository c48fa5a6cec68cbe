import type { KnownAddon } from "../../../addons/index.js";
import type { Edits } from "../../../base/edits.js";
import { InputError } from "../../../base/errors.js";
import { appendItems } from "../../../base/json-edit.js";
import {
  DocumentTemplates,
  type WrittenRequirement,
} from "../../../emit/documents/document-templates.js";
import type { AddonFacts } from "../../../emit/language.js";
import { languagesOf } from "../../../emit/languages.js";
import { revisionValues } from "../../../emit/templates/revisions.js";
import { toolSuffixOf } from "../../../emit/templates/templates.js";
import { findExampleSettings } from "../../../extension/example-settings.js";
import { datesOf, SUPPORTED_REVISIONS } from "../../../mcp/revisions/index.js";
import { specPath } from "../../../project/layout.js";
import { MANIFEST_FILE } from "../../../project/manifest.js";
import type { PackageManager } from "../../../project/package-manager.js";
import type { Project } from "../../../project/project.js";
import { readDraft } from "../../../project/read-extension.js";
import { titleOf } from "../../create/name.js";
import { extendSpecWith } from "./extend-spec.js";

export interface AppliedAddon {
  /** With the add-on in its manifest. */
  project: Project;
  /** The paths of the add-on's own files. */
  paths: string[];
  notes: string[];
  written: WrittenRequirement[];
}

/** Lays its folders of templates/ over a project. Regenerating is left to the caller. */
export function applyAddon(
  project: Project,
  edits: Edits,
  addon: KnownAddon,
  packageManager: PackageManager,
): AppliedAddon {
  const { manifest } = project;
  const { name, addons, answers, identifier } = manifest;
  if (!manifest.languages.includes("typescript")) {
    throw new InputError(
      `The ${addon.name} add-on is TypeScript, and the project has no TypeScript. Run \`add typescript\` first, or create the project with --language typescript.`,
    );
  }
  if (addons.includes(addon.name))
    throw new InputError(`The project has the ${addon.name} add-on already.`);
  if (identifier === addon.requiredOfServers) {
    throw new InputError(
      `The ${addon.name} add-on builds on ${identifier}, which is this project's own identifier, and a peer can list an extension only once. Leave the add-on out, or create the project with another --name.`,
    );
  }
  const extension = readDraft(project, edits);
  const { supportedRevisions: claimed } = extension;
  if (addon.worksIn && !claimed.some(addon.worksIn)) {
    const needed = datesOf(SUPPORTED_REVISIONS.filter(addon.worksIn)).join(" or ");
    throw new InputError(
      `The ${addon.name} add-on builds on what only protocol version ${needed} has, and the spec claims ${datesOf(claimed).join(", ")}. Claim that one too, or leave the add-on out.`,
    );
  }
  const revisions = revisionValues(claimed);
  const facts: AddonFacts = {
    identifier,
    packageManager,
    revisions,
    title: titleOf(name),
    toolSuffix: toolSuffixOf(name),
    description: answers.description,
    mandatory: answers.mandatory,
  };
  const documents = new DocumentTemplates([addon.name], {
    clientSettings: findExampleSettings(extension, "client"),
    revisions,
  });
  const chapter = documents.render("_prose/chapter.md");
  edits.update(specPath(manifest), (text) =>
    extendSpecWith(text, chapter, addon.requiredOfServers),
  );
  const code = languagesOf(project).map((each) => each.addAddon(edits, addon, facts));
  edits.update(MANIFEST_FILE, (text) => appendItems(text, ["addons"], [addon.name]));

  const extended = { ...project, manifest: { ...manifest, addons: [...addons, addon.name] } };
  return {
    project: extended,
    paths: code.flatMap(({ paths }) => paths),
    notes: code.flatMap(({ notes }) => notes),
    written: documents.written,
  };
}
