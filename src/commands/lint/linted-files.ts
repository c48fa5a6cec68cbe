import { existsSync } from "node:fs";
import { join } from "node:path";
import { DRAFT, layoutOf, type Version } from "../../project/layout.js";
import { type Project, releaseDates, sepPaths } from "../../project/project.js";
import { specPaths } from "../../project/read-extension.js";

/** Paths from the project's root. */
export interface LintedFiles {
  spec: string[];
  /** Whether the spec is a release's, in which nothing is fixed. */
  isSpecFrozen: boolean;
  schema?: string;
  seps: string[];
}

/** The draft's files or, for a part that it lacks and need not have, the newest release's. */
export function lintedFiles(project: Project): LintedFiles {
  const { root, manifest } = project;
  const latest = (part: "spec" | "schema", pathsIn: (version: Version) => string[]) => {
    const hasPart = (version: Version) =>
      pathsIn(version).some((path) => existsSync(join(root, path)));
    const isDrafted = manifest.requiredParts.includes(part) || hasPart(DRAFT);
    const version = isDrafted ? DRAFT : (releaseDates(project).findLast(hasPart) ?? DRAFT);
    return { version, paths: pathsIn(version) };
  };
  const spec = latest("spec", (version) => specPaths(project, version));
  const schema = latest("schema", (version) => [layoutOf(manifest, version).schema ?? []].flat());
  return {
    spec: spec.paths,
    isSpecFrozen: spec.version !== DRAFT,
    schema: schema.paths[0],
    seps: sepPaths(project),
  };
}
