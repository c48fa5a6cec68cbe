import type { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { appendItems } from "../../base/json-edit.js";
import {
  DocumentTemplates,
  type WrittenRequirement,
} from "../../emit/documents/document-templates.js";
import type { AddonFacts } from "../../emit/language.js";
import { languagesOf } from "../../emit/languages.js";
import { revisionValues, shownRevisionOf } from "../../emit/templates/revisions.js";
import { toolSuffixOf } from "../../emit/templates/templates.js";
import { findExampleSettings } from "../../extension/example-settings.js";
import { APPS_EXTENSION, TASKS_EXTENSION } from "../../mcp/methods.js";
import { type Addon, MANIFEST_FILE } from "../../project/manifest.js";
import type { PackageManager } from "../../project/package-manager.js";
import { type Project, schemaPath, specPath } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import { titleOf } from "../create/name.js";
import { extendSchemaWith } from "./add-on-json.js";
import { extendSpecWith } from "./add-on-prose.js";

/** The official extension that a server with the add-on declares. Auth's flows are alternatives. */
const REQUIRED_OF_SERVERS: Partial<Record<Addon, string>> = {
  tasks: TASKS_EXTENSION,
  app: APPS_EXTENSION,
};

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
  addon: Addon,
  packageManager: PackageManager,
): AppliedAddon {
  const { manifest } = project;
  const { name, addons, answers, identifier } = manifest;
  if (addons.includes(addon)) throw new InputError(`The project has the ${addon} add-on already.`);
  if (identifier === REQUIRED_OF_SERVERS[addon]) {
    throw new InputError(
      `The ${addon} add-on builds on ${identifier}, which is this project's own identifier, and a peer can list an extension only once. Leave the add-on out, or create the project with another --name.`,
    );
  }
  const extension = readDraft(project, edits);
  const facts: AddonFacts = {
    identifier,
    packageManager,
    title: titleOf(name),
    toolSuffix: toolSuffixOf(name),
    description: answers.description,
    mandatory: answers.mandatory,
    clientSettings: findExampleSettings(extension, "client"),
  };
  const documents = new DocumentTemplates([addon], {
    ...facts,
    revisions: revisionValues(shownRevisionOf(extension)),
  });
  const files = documents.renderAll();
  const prose = (name: string) => files.get(`_prose/${name}.md`) ?? "";
  edits.update(specPath(manifest), (text) =>
    extendSpecWith(text, {
      overview: prose("overview"),
      chapter: prose("chapter"),
      security: prose("security"),
      requiredOfServers: REQUIRED_OF_SERVERS[addon],
    }),
  );
  const schema = files.get(schemaPath());
  if (schema) edits.update(schemaPath(), (text) => extendSchemaWith(text, JSON.parse(schema)));
  const code = languagesOf(project).map((each) => each.addAddon(project, edits, addon, facts));
  edits.update(MANIFEST_FILE, (text) => appendItems(text, ["addons"], [addon]));

  const extended = { ...project, manifest: { ...manifest, addons: [...addons, addon] } };
  return {
    project: extended,
    paths: code.flatMap(({ paths }) => paths),
    notes: code.flatMap(({ notes }) => notes),
    written: documents.written,
  };
}
