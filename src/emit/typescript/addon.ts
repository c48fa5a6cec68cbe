import type { Addon } from "../../addons/addon.js";
import type { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import type { JsonObject, JsonValue } from "../../base/json.js";
import { appendItems, readEditable, setMember } from "../../base/json-edit.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";
import { insertBlock } from "../../markdown/edit/insert.js";
import { parseOutline } from "../../markdown/parse.js";
import { findParts } from "../../markdown/parts.js";
import { MANIFEST_FILE } from "../../project/manifest.js";
import { GUIDE, readmePath, SECOND_GUIDE } from "../../project/project.js";
import type { AddonFacts } from "../language.js";
import { passAddonOptions } from "./code/addon-options.js";
import { basePackage } from "./new-package.js";
import { hasSubpaths, objectAt, PACKAGE_FILE, readPackage } from "./package-json.js";
import { hasHandlers } from "./runtime/refresh.js";
import { addonModulePath } from "./runtime/wiring.js";
import { codeTemplates } from "./templates.js";

const SERVER = "src/server.ts";

/** Lays the add-on's folder of templates/typescript over the project, and sees to its options. */
export function addAddon(edits: Edits, addon: Addon, facts: AddonFacts) {
  if (!hasHandlers(edits)) {
    throw new InputError(`An add-on needs a ${PACKAGE_FILE}, and handlers in src/ to build on.`);
  }
  const context = { ...facts, packageName: readPackage(edits).name };
  const files = codeTemplates([addon.name], context, facts.packageManager).renderAll();
  const take = (path: string) => {
    const text = files.get(path);
    files.delete(path);
    return text;
  };

  const readme = readmePath(edits);
  const guide = [SECOND_GUIDE, GUIDE].find((path) => edits.readIfPresent(path) !== undefined);
  for (const [path, section] of [
    [readme, take("_prose/readme.md")],
    [guide ?? readme, take("_prose/guide.md")],
  ] as const) {
    if (section) edits.write(path, addSection(edits.readIfPresent(path) ?? "", section));
  }

  const notes: string[] = [];
  for (const [path, extend] of [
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
      `The ${addon.name} add-on needs the place of:\n${list}Nothing was changed. Move what you have there, and run \`add\` again.`,
    );
  }
  const model = edits.read(MANIFEST_FILE);
  for (const [path, text] of files) edits.write(path, withLineBreaksOf(model, text));

  const lacksOptions = addon.takesOptions && !edits.readIfPresent(SERVER)?.includes("AddonOptions");
  if (lacksOptions && !passAddonOptions(edits, SERVER)) {
    notes.push(
      `To let adopters pass the options in ${addonModulePath(addon.name)}, have your server's options extend \`AddonOptions\` from src/generated/server.ts, and give them to defineServerExtension() as \`addons\`.`,
    );
  }
  return { paths: [...files.keys()], notes };
}

/**
 * Adds members. A script that starts with `&&` goes after the project's. Any other member replaces
 * only what `create` wrote, so the author's own stays.
 */
function extendPackage(text: string, addition: JsonObject, notes: string[]): string {
  const json = readEditable(text);
  const base = basePackage();
  let extended = text;
  for (const section of Object.keys(addition)) {
    const members = objectAt(json, section);
    for (const [key, value] of Object.entries(objectAt(addition, section))) {
      const existing = members[key];
      const set = (member: JsonValue) => {
        extended = setMember(extended, [section, key], member);
      };
      if (section === "devDependencies" && key in objectAt(json, "dependencies")) continue;
      if (typeof value === "string" && value.startsWith("&& ")) {
        set(existing ? `${existing} ${value}` : value.slice("&& ".length));
      } else if (section === "exports" && !hasSubpaths(json)) {
        notes.push(`Add "${key}": "${value}" to the exports in package.json.`);
      } else if (existing === undefined || existing === objectAt(base, section)[key]) {
        set(value);
      } else if (typeof value === "string" && existing !== value) {
        notes.push(
          `Kept your "${key}" in the ${section} of package.json. The add-on's is "${value}".`,
        );
      }
    }
  }
  return extended;
}

/** Without an `include`, TypeScript takes every folder already. */
function extendTsconfig(text: string, addition: { include: string[] }): string {
  const { include } = readEditable(text);
  if (!Array.isArray(include)) return text;
  const missing = addition.include.filter((folder) => !include.includes(folder));
  return appendItems(text, ["include"], missing);
}

/** An add-on's section goes before those that close the page. */
function addSection(text: string, section: string): string {
  const next = findParts(parseOutline(text), 2).find(({ title }) =>
    /^(work on it|make it yours|release it|licen[cs]e)$/i.test(title),
  );
  return insertBlock(text, next?.start ?? text.length, section);
}
