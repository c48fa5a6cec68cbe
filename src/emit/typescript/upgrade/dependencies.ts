import type { AddonName } from "../../../addons/index.js";
import type { Edits } from "../../../base/edits.js";
import type { JsonObject, JsonValue } from "../../../base/json.js";
import { removeMember, setMember } from "../../../base/json-edit.js";
import { isNewer } from "../../../project/versions.js";
import { addonPackage, basePackage } from "../new-package.js";
import { objectAt, PACKAGE_FILE, readPackage } from "../package-json.js";

const SECTIONS = ["dependencies", "peerDependencies", "optionalDependencies", "devDependencies"];

/** Where the project lists a package, and with which spec. */
export function findDependency(edits: Edits, name: string) {
  const json = readPackage(edits);
  const section = SECTIONS.find((key) => name in objectAt(json, key));
  return section ? { section, spec: String(objectAt(json, section)[name]) } : undefined;
}

export function setInPackage(edits: Edits, path: string[], value: JsonValue): void {
  edits.update(PACKAGE_FILE, (text) => setMember(text, path, value));
}

/** Gives the project the packages that its runtime imports, in the sections that a new one has. */
export function updatePackage(edits: Edits, addons: readonly AddonName[]): void {
  const base = basePackage();
  const parts = [base, ...addons.map(addonPackage)];
  const wanted = (section: string): JsonObject =>
    Object.assign({}, ...parts.map((part) => objectAt(part, section)));

  for (const [name, range] of Object.entries(wanted("dependencies"))) {
    listDependency(edits, name, String(range), "dependencies", "devDependencies");
  }
  // Every SDK package moves: one that stayed a dependency would bring its own copy of the others.
  for (const [name, range] of Object.entries(wanted("devDependencies"))) {
    if (!name.startsWith("@modelcontextprotocol/")) continue;
    listDependency(edits, name, String(range), "devDependencies", "dependencies");
  }
  for (const [name, range] of Object.entries(wanted("peerDependencies"))) {
    // A peer that the author has listed stays required, if it is.
    if (!(name in objectAt(readPackage(edits), "peerDependencies"))) {
      setInPackage(edits, ["peerDependenciesMeta", name], { optional: true });
    }
    listDependency(edits, name, String(range), "peerDependencies");
  }

  const scripts = objectAt(readPackage(edits), "scripts");
  // Whoever runs `add` by a script will look for the newer commands there.
  for (const name of scripts.add === objectAt(base, "scripts").add
    ? ["rename", "remove", "mock"]
    : []) {
    if (!(name in scripts)) setInPackage(edits, ["scripts", name], `mcp-extension ${name}`);
  }
  const { prepack } = scripts;
  const [clean] = String(objectAt(base, "scripts").prepack).split(" && ");
  if (String(prepack).startsWith("tsc -p tsconfig.build.json")) {
    setInPackage(edits, ["scripts", "prepack"], `${clean} && ${prepack}`);
  }
}

/** Lists a package in `section`, and no longer in `former`. A newer range, or a URL, stays. */
function listDependency(
  edits: Edits,
  name: string,
  range: string,
  section: string,
  former = "",
): void {
  const json = readPackage(edits);
  const leaving = objectAt(json, former);
  const spec = String(objectAt(json, section)[name] ?? leaving[name] ?? range);
  if (name in leaving) {
    const path = Object.keys(leaving).length === 1 ? [former] : [former, name];
    edits.update(PACKAGE_FILE, (text) => removeMember(text, path));
  }
  setInPackage(edits, [section, name], isOutdated(spec, range) ? range : spec);
}

/** A caret on the tested version also claims later minor versions, which nothing has tested. */
function isOutdated(spec: string, range: string): boolean {
  if (!/^[~^]?\d[\d.]*$/.test(spec)) return false;
  return spec.startsWith("^") ? !isNewer(spec, range) : isNewer(range, spec);
}
