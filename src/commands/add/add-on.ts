import type { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { appendItems } from "../../base/json-edit.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";
import { toolSuffixOf } from "../../emit/templates/snippets.js";
import { addonModulePath } from "../../emit/typescript/runtime/wiring.js";
import { findExampleSettings } from "../../extension/example-settings.js";
import { APPS_EXTENSION, TASKS_EXTENSION } from "../../mcp/methods.js";
import { type Addon, MANIFEST_FILE } from "../../project/manifest.js";
import { PACKAGE_FILE, readPackage } from "../../project/package-json.js";
import type { PackageManager } from "../../project/package-manager.js";
import { type Project, readmePath, schemaPath, specPath } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import { titleOf } from "../create/name.js";
import { renderFolders } from "../create/render.js";
import { extendPackage, extendSchemaWith, extendTsconfig } from "./add-on-json.js";
import { extendReadme, extendSpecWith } from "./add-on-prose.js";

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
}

/** Lays a folder of templates/ over a project. Regenerating is left to the caller. */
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
  const files = renderFolders([addon], {
    identifier,
    packageManager,
    title: titleOf(name),
    toolSuffix: toolSuffixOf(name),
    description: answers.description,
    mandatory: answers.mandatory,
    packageName: readPackage(edits).name,
    clientSettings: findExampleSettings(extension, "client"),
  });
  const take = (path: string) => {
    const text = files.get(path);
    files.delete(path);
    return text;
  };

  const prose = (name: string) => take(`_prose/${name}.md`) ?? "";
  edits.update(specPath(manifest), (text) =>
    extendSpecWith(text, {
      overview: prose("overview"),
      chapter: prose("chapter"),
      security: prose("security"),
      requiredOfServers: REQUIRED_OF_SERVERS[addon],
    }),
  );
  const readme = readmePath(edits);
  edits.write(readme, extendReadme(edits.readIfPresent(readme) ?? "", prose("readme")));

  const notes: string[] = [];
  for (const [path, extend] of [
    [schemaPath(), extendSchemaWith],
    [PACKAGE_FILE, extendPackage],
    ["tsconfig.json", extendTsconfig],
  ] as const) {
    const addition = take(path);
    if (addition) edits.update(path, (text) => extend(text, JSON.parse(addition), notes));
  }

  const taken = [...files.keys()].filter((path) => edits.readIfPresent(path) !== undefined);
  if (taken.length > 0) {
    const list = taken.map((path) => `  ${path}\n`).join("");
    throw new InputError(
      `The ${addon} add-on needs the place of:\n${list}Nothing was changed. Move what you have there, and run \`add\` again.`,
    );
  }
  const model = edits.read(MANIFEST_FILE);
  for (const [path, text] of files) edits.write(path, withLineBreaksOf(model, text));
  edits.update(MANIFEST_FILE, (text) => appendItems(text, ["addons"], [addon]));

  const server = edits.readIfPresent("src/server.ts");
  if (addon === "tasks" && !server?.includes("AddonOptions")) {
    notes.push(
      `To let adopters pass the options in ${addonModulePath(addon)}, have your server's options extend \`AddonOptions\` from src/generated/server.ts, and give them to defineServerExtension() as \`addons\`.`,
    );
  }
  const extended = { ...project, manifest: { ...manifest, addons: [...addons, addon] } };
  return { project: extended, paths: [...files.keys()], notes };
}
