import { InputError } from "../../base/errors.js";
import { editionsOnDisk, hasFiles } from "../../project/editions.js";
import { layoutOf } from "../../project/layout.js";
import { MANIFEST_FILE, VERSION } from "../../project/manifest.js";
import { type Project, projectsOf, type Workspace } from "../../project/project.js";

/** The named extension, or every one that can be released, and why the others cannot. */
export function releasableProjects(
  workspace: Workspace,
  name?: string,
): { projects: Project[]; passedOver: string[] } {
  const projects = projectsOf(workspace, name);
  const problems = projects.map((project) => whyNot(project, workspace));
  const releasable = projects.filter((_, index) => !problems[index]);
  const passedOver = problems.flatMap((problem) => problem ?? []);
  if (releasable.length > 0) return { projects: releasable, passedOver };
  throw new InputError(passedOver.join("\n") || `${MANIFEST_FILE} has no extension.`);
}

function whyNot(project: Project, { extensions }: Workspace): string | undefined {
  const { manifest } = project;
  const { name } = manifest;
  const [spec = ""] = manifest.paths.spec;
  if (!hasFiles(editionsOnDisk(project).draft)) return `${name} has no draft to release.`;
  if (/(?:^|\/)(?:experimental|beta)\//.test(spec) && !spec.includes(VERSION)) {
    return `${name} is in a stage folder that has no dated releases. Move its spec to specification/stable/${name}/draft/, and set \`spec\` to "specification/stable/${name}/${VERSION}".`;
  }
  for (const frozenSchema of layoutOf(manifest, VERSION).schema) {
    const rival = extensions.find(
      (other) => other !== manifest && layoutOf(other, VERSION).schema.includes(frozenSchema),
    );
    if (!rival) continue;
    throw new InputError(
      `${name} and ${rival.name} would both keep a released schema at ${frozenSchema}. Give each schema a file name of its own, or a folder named after its extension.`,
    );
  }
  return undefined;
}
