import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/errors.js";
import { adviseOnMissing, DRAFT, layoutOf, type Version } from "../../project/layout.js";
import { type Project, releaseDates, requireListedPaths, sepPaths } from "../../project/project.js";
import { specPaths } from "../../project/read-extension.js";

/** Paths from the project's root. */
export interface LintedFiles {
  spec: string[];
  /** Whether the spec is a release's, in which nothing is fixed. */
  isSpecFrozen: boolean;
  schema: string[];
  /** The TypeScript that the main schema is generated from, if it is there. */
  schemaSource?: string;
  seps: string[];
}

/** The draft's files or, for a part that it lacks and need not have, the newest release's. */
export function lintedFiles(project: Project): LintedFiles {
  const { root, manifest } = project;
  const exists = (path: string) => existsSync(join(root, path));
  const latest = (part: "spec" | "schema", pathsIn: (version: Version) => readonly string[]) => {
    const hasPart = (version: Version) => pathsIn(version).some(exists);
    const isDrafted = manifest.requiredParts.includes(part) || hasPart(DRAFT);
    const version = isDrafted ? DRAFT : (releaseDates(project).findLast(hasPart) ?? DRAFT);
    const paths = pathsIn(version);
    // Of several paths, some may be those of other versions only.
    return { version, paths: manifest.paths[part].length > 1 ? paths.filter(exists) : [...paths] };
  };
  const spec = latest("spec", (version) => specPaths(project, version));
  const schema = latest("schema", (version) => layoutOf(manifest, version).schema);
  const sources = [layoutOf(manifest, schema.version).schemaSource ?? []].flat();
  return {
    spec: spec.paths,
    isSpecFrozen: spec.version !== DRAFT,
    schema: schema.paths,
    schemaSource: sources.find(exists),
    seps: sepPaths(project),
  };
}

/** Throws for a path of the manifest that no version has. */
export function requireLintedFiles(project: Project, files: LintedFiles): void {
  const { root, manifest } = project;
  requireListedPaths(project);
  for (const part of ["schema", "spec"] as const) {
    const [[path], [first]] = [layoutOf(manifest)[part], files[part]];
    if (path === undefined || (first && existsSync(join(root, first)))) continue;
    throw new InputError(`${path} does not exist. ${adviseOnMissing(manifest, part)}`);
  }
}
