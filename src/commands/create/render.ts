import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Edits } from "../../base/edits.js";
import type { JsonObject } from "../../base/json.js";
import { packageRoot } from "../../base/package-info.js";
import {
  DocumentTemplates,
  type WrittenRequirement,
} from "../../emit/documents/document-templates.js";
import type { NewProject } from "../../emit/language.js";
import { languagesOf } from "../../emit/languages.js";
import { revisionValues } from "../../emit/templates/revisions.js";
import { Templates } from "../../emit/templates/templates.js";
import type { Peer } from "../../mcp/peers.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { specPath } from "../../project/layout.js";
import type { Project } from "../../project/project.js";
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
  const { example } = templateNamed(answers.template);
  const title = facts?.title ?? titleOf(answers.name);
  const shared: NewProject = {
    ...answers,
    ...options,
    identifier: identifierOf(answers),
    title,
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
  const implementations = languagesOf(project).map((language) => language.create(edits, shared));

  const documents = new DocumentTemplates(shared.layers, {
    ...answers,
    ...shared,
    today: options.today,
    settingsNames: facts?.settingsNames ?? { client: "ClientSettings", server: "ServerSettings" },
    sepTitle: facts?.title ?? `${title} Extension`,
    authorHasContact: answers.author?.includes("@"),
    implementation: implementations.join("\n\n"),
  });
  for (const [path, text] of documents.renderAll()) {
    const isSpec = path.startsWith("specification/");
    edits.write(isSpec ? specPath(project.manifest) : path.replace("[name]", answers.name), text);
  }
  if (!options.licenseFile) edits.write("LICENSE", licenseText(answers, title, options.today));
  return documents.written;
}

function licenseText({ license, author }: Answers, title: string, today: string): string {
  if (license === "Apache-2.0") return readFileSync(join(packageRoot, "LICENSE"), "utf8");
  const context = { copyrightHolder: author ?? `The authors of ${title}`, year: today.slice(0, 4) };
  return new Templates(["documents/licenses"], context).render(license);
}
