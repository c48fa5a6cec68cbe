import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Edits } from "../../base/edits.js";
import type { JsonObject } from "../../base/json.js";
import { packageRoot } from "../../base/package-info.js";
import {
  DocumentTemplates,
  type WrittenRequirement,
} from "../../emit/documents/document-templates.js";
import type { LanguageParts, NewProject } from "../../emit/language.js";
import { languagesOf } from "../../emit/languages.js";
import { joinParts, renderRepositoryFiles } from "../../emit/repository-files.js";
import { revisionValues } from "../../emit/templates/revisions.js";
import { Templates } from "../../emit/templates/templates.js";
import type { Peer } from "../../mcp/peers.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { specPath } from "../../project/layout.js";
import { hasPackage } from "../../project/manifest.js";
import type { Project } from "../../project/project.js";
import { ADOPTED_TOOL, BESIDE_ADOPTED_TOOL, readToolTarball } from "../../project/vendored-tool.js";
import { type Answers, identifierOf } from "./answers.js";
import { titleOf } from "./name.js";
import { templateNamed } from "./templates.js";

/** What the templates need to know of a schema or spec that is not their own. */
export interface SchemaFacts {
  exampleSettings: Record<Peer, JsonObject>;
  settingsNames: Record<Peer, string>;
  hasClosedSettings: boolean;
  title?: string;
}

export interface RenderOptions
  extends Pick<NewProject, "root" | "packageManager" | "toolSpec" | "repository"> {
  /** YYYY-MM-DD */
  today: string;
  /** The licence file that the folder has already. */
  licenseFile?: string;
  /** The protocol revisions that the spec is to claim, the newest first. */
  revisions: readonly Revision[];
}

/** Writes the files of a new project, without its add-ons. Gives the requirements of its spec. */
export function writeTemplate(
  project: Project,
  edits: Edits,
  answers: Answers,
  options: RenderOptions,
  facts?: SchemaFacts,
): WrittenRequirement[] {
  const { manifest } = project;
  const shared = describeProject(answers, options, facts);
  const parts = joinParts(languagesOf(project).map((language) => language.create(edits, shared)));
  for (const [path, text] of renderRepositoryFiles(shared, parts, hasPackage(manifest))) {
    edits.write(path, text);
  }
  if (!hasPackage(manifest)) {
    for (const [path, text] of Object.entries(BESIDE_ADOPTED_TOOL)) edits.write(path, text);
    // A project that is only tried out needs no tool.
    if (options.root) edits.write(ADOPTED_TOOL, readToolTarball("Run the original."));
  }

  const documents = documentTemplates(shared, parts, options.today, facts);
  for (const [path, text] of documents.renderAll()) {
    const isSpec = path.startsWith("specification/");
    edits.write(isSpec ? specPath(manifest) : path.replace("[name]", answers.name), text);
  }
  if (!options.licenseFile) {
    edits.write("LICENSE", licenseText(answers, shared.title, options.today));
  }
  return documents.written;
}

export function describeProject(
  answers: Answers,
  options: RenderOptions,
  facts?: SchemaFacts,
): NewProject {
  const { example } = templateNamed(answers.template);
  return {
    ...answers,
    ...options,
    identifier: identifierOf(answers),
    title: facts?.title ?? titleOf(answers.name),
    revisions: revisionValues(options.revisions),
    experimental: answers.kind === "experimental",
    // The worked example shows refusal as an option, even where it is off.
    canRefuse: answers.mandatory || example !== undefined,
    hasClosedSettings: facts?.hasClosedSettings ?? false,
    specExtension: answers.specExtension ?? ".md",
    licenseFile: options.licenseFile ?? "LICENSE",
    layers: ["base", ...(example ? [example.folder] : [])],
    exampleSettings: facts?.exampleSettings ?? example?.settings ?? { client: {}, server: {} },
  };
}

export function documentTemplates(
  project: NewProject,
  parts: LanguageParts,
  today: string,
  facts?: SchemaFacts,
): DocumentTemplates {
  return new DocumentTemplates(project.layers, {
    ...project,
    today,
    settingsNames: facts?.settingsNames ?? { client: "ClientSettings", server: "ServerSettings" },
    sepTitle: facts?.title ?? `${project.title} Extension`,
    authorHasContact: project.author?.includes("@"),
    implementation: parts.implementation,
  });
}

function licenseText({ license, author }: Answers, title: string, today: string): string {
  if (license === "Apache-2.0") return readFileSync(join(packageRoot, "LICENSE"), "utf8");
  const context = { copyrightHolder: author ?? `The authors of ${title}`, year: today.slice(0, 4) };
  return new Templates(["documents/licenses"], context).render(license);
}
