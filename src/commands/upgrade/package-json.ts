import type { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { isJsonObject, type JsonObject } from "../../base/json.js";
import { removeMember, setMember } from "../../base/json-edit.js";
import { parseJson } from "../../base/json-text.js";
import type { Addon } from "../../project/manifest.js";
import { isNewer } from "../../project/versions.js";
import { DEFAULT_ANSWERS } from "../create/answers.js";
import { renderTemplate } from "../create/render.js";

export const PACKAGE_FILE = "package.json";

const SECTIONS = ["dependencies", "peerDependencies", "optionalDependencies", "devDependencies"];

/** Where the project lists a package, and with which spec. */
export function findDependency(edits: Edits, name: string) {
  const json = readPackage(edits);
  const section = SECTIONS.find((key) => name in objectAt(json, key));
  return section ? { section, spec: String(objectAt(json, section)[name]) } : undefined;
}

export function setInPackage(edits: Edits, path: string[], value: string): void {
  edits.update(PACKAGE_FILE, (text) => setMember(text, path, value));
}

/** Gives the project the packages that its runtime imports. A newer range, or a URL, stays. */
export async function updateDependencies(edits: Edits, addons: readonly Addon[]): Promise<void> {
  for (const template of ["basic", ...addons] as const) {
    const needed = objectAt(await packageOfTemplate(template), "dependencies");
    for (const [name, range] of Object.entries(needed).map(
      ([key, value]) => [key, String(value)] as const,
    )) {
      const { section = "dependencies", spec = range } = findDependency(edits, name) ?? {};
      const isOlder = /^[~^]?\d[\d.]*$/.test(spec) && isNewer(range, spec);
      const isForDevelopment = section === "devDependencies";
      if (isForDevelopment)
        edits.update(PACKAGE_FILE, (text) => removeMember(text, [section, name]));
      setInPackage(
        edits,
        [isForDevelopment ? "dependencies" : section, name],
        isOlder ? range : spec,
      );
    }
  }
}

/** Adds the export and the script that came with format 2, unless their names are taken. */
export async function addFormat2Members(edits: Edits): Promise<void> {
  const [json, fresh] = [readPackage(edits), await packageOfTemplate("basic")];
  for (const [section, key] of [
    ["exports", "./http"],
    ["scripts", "upgrade"],
  ] as const) {
    const members = objectAt(json, section);
    // `exports` can also be one path or a set of conditions, and then has no room for a subpath.
    const hasRoom =
      section === "scripts" || Object.keys(members).some((name) => name.startsWith("."));
    if (hasRoom && !(key in members))
      setInPackage(edits, [section, key], String(objectAt(fresh, section)[key]));
  }
}

function readPackage(edits: Edits): JsonObject {
  const { value } = parseJson({ name: PACKAGE_FILE, text: edits.read(PACKAGE_FILE) });
  if (!isJsonObject(value)) throw new InputError(`${PACKAGE_FILE} must hold a JSON object.`);
  return value;
}

async function packageOfTemplate(template: Addon | "basic"): Promise<JsonObject> {
  const files = await renderTemplate(
    { ...DEFAULT_ANSWERS, vendor: "com.example", name: "any", template },
    { packageManager: { name: "npm" }, toolSpec: "", today: "" },
  );
  return JSON.parse(files.get(PACKAGE_FILE) ?? "");
}

function objectAt(json: JsonObject, key: string): JsonObject {
  const value = json[key];
  return isJsonObject(value) ? value : {};
}
