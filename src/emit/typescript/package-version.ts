import type { Edits } from "../../base/edits.js";
import { readEditable, setMember } from "../../base/json-edit.js";
import { MANIFEST_FILE, memberPath } from "../../project/manifest.js";
import type { Project } from "../../project/project.js";
import { isNewer } from "../../project/versions.js";
import type { VersionStep } from "../language.js";
import { objectAt, PACKAGE_FILE, readPackage } from "./package-json.js";

/** Of the lock files, only npm's hold the project's own version. */
const LOCK_FILES = ["package-lock.json", "npm-shrinkwrap.json"];

const PLAIN_VERSION = /^(\d+)\.(\d+)\.(\d+)$/;

/**
 * Takes the package's version one step past the last release's, unless it is that far already.
 * A version with a suffix, such as `-beta.1`, is the author's to keep.
 */
export function raiseVersion({ manifest }: Project, edits: Edits, step: VersionStep): void {
  const current = String(readPackage(edits).version);
  if (!PLAIN_VERSION.test(current)) return;
  const version = nextVersion(manifest.packageVersion ?? current, step);
  if (!version || !isNewer(version, current)) return;

  edits.update(PACKAGE_FILE, (text) => setMember(text, ["version"], version));
  for (const path of LOCK_FILES.filter((name) => edits.readIfPresent(name) !== undefined)) {
    edits.update(path, (text) => {
      const raised = setMember(text, ["version"], version);
      const listsItself = "" in objectAt(readEditable(text), "packages");
      return listsItself ? setMember(raised, ["packages", "", "version"], version) : raised;
    });
  }
}

/** Notes the version that goes with a release, for the next step to start from. */
export function recordVersion({ manifest }: Project, edits: Edits): void {
  const { version } = readPackage(edits);
  if (typeof version !== "string") return;
  edits.update(MANIFEST_FILE, (text) =>
    setMember(text, memberPath(manifest, "packageVersion"), version),
  );
}

/** As npm's `^` reads versions: below 1.0.0, the minor number marks a break. */
function nextVersion(version: string, step: VersionStep): string | undefined {
  const [major, minor = 0, patch = 0] = PLAIN_VERSION.exec(version)?.slice(1).map(Number) ?? [];
  if (major === undefined) return undefined;
  if (major > 0) return step === "breaking" ? `${major + 1}.0.0` : `${major}.${minor + 1}.0`;
  return step === "breaking" ? `0.${minor + 1}.0` : `0.${minor}.${patch + 1}`;
}
