import type { AddonName } from "../../../addons/index.js";
import type { Edits } from "../../../base/edits.js";
import { readOwnPackageJson } from "../../../base/package-info.js";
import type { RequiredExtension } from "../../../extension/document/required-extensions.js";
import { stamp } from "./stamp.js";

/** What differs between the runtimes of two projects with the same add-ons. */
export interface Wiring {
  /** The add-ons that have a module in src/addons/. The handler calls any other itself. */
  modules: AddonName[];
  required: RequiredExtension[];
}

export function addonModulePath(addon: string): string {
  return `src/addons/${addon}.ts`;
}

export function findAddonModules(edits: Edits, addons: readonly AddonName[] = []): AddonName[] {
  return addons.filter((addon) => edits.readIfPresent(addonModulePath(addon)) !== undefined).sort();
}

/** The modules of src/generated/ that the bindings import and that are printed for each project. */
export function wiringFiles({ modules, required }: Wiring): [name: string, text: string][] {
  const { version } = readOwnPackageJson();
  return [
    ["addons.ts", stamp(printAddons(modules), version)],
    ["required.ts", stamp(printRequired(required), version)],
  ];
}

/** What one of those modules names, however it is formatted. Only a checksum can confirm it. */
export function wiringNamedIn(text: string): Wiring {
  const modules = [...text.matchAll(/\.\.\/addons\/(\w+)\.js/g)].map(
    ([, name]) => name as AddonName,
  );
  const required = [...text.matchAll(/([^"'\s]+)["'],\s*["']?serverOnly["']?: (\w+)/g)].map(
    ([, id, serverOnly]) => ({ id, serverOnly: serverOnly === "true" }) as RequiredExtension,
  );
  return { modules: modules.sort(), required };
}

function printAddons(modules: AddonName[]): string {
  const options = modules.map((name) => `${name}.Options`).join(" & ") || "object";
  return [
    'import type { ServerExtension } from "@modelcontextprotocol/server";',
    ...modules.map((name) => `import * as ${name} from "../addons/${name}.js";`),
    'import type { ServerSettings } from "./types.js";',
    "",
    "/** What the add-ons let a server's operator choose. */",
    `export type AddonOptions = ${options};`,
    "",
    "type Addon = {",
    "  extendServer(own: ServerExtension, settings: ServerSettings, options: AddonOptions): ServerExtension;",
    "};",
    "",
    // A module in src/addons/ may import the bindings, and so be loaded after this one.
    `export const listAddons = (): Addon[] => [${modules.join(", ")}];`,
    "",
  ].join("\n");
}

function printRequired(required: RequiredExtension[]): string {
  const entries = required.map(
    ({ id, serverOnly }) => `\n  { id: ${JSON.stringify(id)}, serverOnly: ${serverOnly} },`,
  );
  return [
    'import type { RequiredExtension } from "./runtime/core/required.js";',
    "",
    "/** From the header of the specification. */",
    `export const REQUIRED: RequiredExtension[] = [${entries.join("")}${entries.length > 0 ? "\n" : ""}];`,
    "",
  ].join("\n");
}
