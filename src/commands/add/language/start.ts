import { isDeepStrictEqual } from "node:util";
import type { Edits } from "../../../base/edits.js";
import { type ShownFeature, showFeature } from "../../../emit/feature-examples.js";
import { type Alteration, findChanges } from "../../../emit/follow/changes.js";
import type { NewProject } from "../../../emit/language.js";
import type { Extension } from "../../../extension/extension.js";
import { listNamedFeatures } from "../../../extension/features.js";
import { splitIdentifier } from "../../../mcp/identifier.js";
import type { PackageManager } from "../../../project/package-manager.js";
import type { Project } from "../../../project/project.js";
import { readDraft } from "../../../project/read-extension.js";
import { toolTarballPath } from "../../../project/vendored-tool.js";
import { type Answers, DEFAULT_ANSWERS } from "../../create/answers.js";
import { findLicense } from "../../create/existing-files.js";
import { draftProject } from "../../create/plan.js";
import { describeProject, type RenderOptions } from "../../create/render.js";
import { readSchemaFacts } from "../../create/schema-facts.js";

export interface StartOptions {
  packageManager: PackageManager;
}

const EXAMPLE_CHANGED =
  "The worked example has changed, so its handlers give example values. The `verify` script fails where the spec asks for more, until you write that.";

/** What a language's templates are filled in with today, and the features that they lack. */
export async function findStart(
  project: Project,
  edits: Edits,
  { packageManager }: StartOptions,
): Promise<{ project: NewProject; features: ShownFeature[]; notes: string[] }> {
  const { root, manifest } = project;
  const draft = readDraft(project, edits);
  const answers = { ...DEFAULT_ANSWERS, ...manifest.answers } as Answers;
  const options: RenderOptions = {
    packageManager,
    repository: manifest.repository,
    licenseFile: findLicense(root)?.file,
    toolSpec: `file:${toolTarballPath()}`,
    revisions: draft.supportedRevisions,
    today: "",
  };
  const hadExample = answers.template === "basic";
  const beyondExample = hadExample ? await findBeyondExample(answers, options, draft) : undefined;
  const template = beyondExample ? "basic" : "blank";
  const values = describeProject(
    { ...answers, template },
    { ...options, root },
    readSchemaFacts(draft),
  );
  return {
    project: { ...values, identifier: manifest.identifier },
    features:
      beyondExample ?? listNamedFeatures(draft.validSchema).map((each) => showFeature(draft, each)),
    notes: hadExample && !beyondExample ? [EXAMPLE_CHANGED] : [],
  };
}

/** The features that were added to the worked example. Undefined if its own have changed. */
async function findBeyondExample(
  answers: Answers,
  options: RenderOptions,
  draft: Extension,
): Promise<ShownFeature[] | undefined> {
  // A later identifier is no change of a feature.
  const { prefix: vendor = answers.vendor, name = answers.name } =
    splitIdentifier(draft.identifier) ?? {};
  const { project, edits } = await draftProject(
    { ...answers, vendor, name },
    { ...options, languages: [] },
  );
  const { added, altered, removed } = findChanges(readDraft(project, edits), draft);
  return removed.length === 0 && altered.every(hasOnlyNewNeighbours) ? added : undefined;
}

/** A setting is shown among the others, so a new required one alters them all. */
function hasOnlyNewNeighbours({ old, now }: Alteration): boolean {
  if (old.kind !== "setting" || now.kind !== "setting") return false;
  return old.isRequired === now.isRequired && isDeepStrictEqual(old.example, now.example);
}
