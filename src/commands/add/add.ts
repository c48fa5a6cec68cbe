import { isDeepStrictEqual } from "node:util";
import { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { printJson } from "../../base/json.js";
import { exampleEntriesOf } from "../../emit/documents/checks/example-entries.js";
import { updateChecks } from "../../emit/documents/checks/update.js";
import type { WrittenRequirement } from "../../emit/documents/document-templates.js";
import { declareInDocuments } from "../../emit/documents/require-setting.js";
import { addSection } from "../../emit/documents/spec/add-section.js";
import { withRequiredValues } from "../../emit/documents/spec/required-values.js";
import { type ShownFeature, showFeature } from "../../emit/feature-examples.js";
import { UneditableCode } from "../../emit/language.js";
import { codeProblems, loadEditors } from "../../emit/languages.js";
import { regenerate, regenerateDocuments } from "../../emit/regenerate.js";
import type { Extension } from "../../extension/extension.js";
import { featuresOf } from "../../extension/features.js";
import { datesOf, REVISIONS } from "../../mcp/revisions/index.js";
import { withoutOutdatedClaims } from "../../migrations/format-1/spec.js";
import { schemaPath, specPath } from "../../project/layout.js";
import type { Project } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import type { Addition, AddRequest } from "./addition.js";
import { addKindOf, readAddition } from "./kinds/index.js";

export interface AddPlan {
  features: ShownFeature[];
  edits: Edits;
  /** What was left out, and why. */
  notes: string[];
}

/** Puts each request in the schema, and implements it. The project may exist only in `edits`. */
export async function planAdditions(
  project: Project,
  requests: readonly AddRequest[],
  edits = new Edits(project.root),
): Promise<AddPlan> {
  // A region without a checksum can only be told from an edited one before its source changes.
  regenerateDocuments(project, edits);
  const editors = await loadEditors(project);
  const notes: string[] = [];
  const added: Array<[AddRequest, Addition]> = [];
  for (const request of requests) {
    const addition = readAddition(request, readDraft(project, edits));
    edits.update(schemaPath(), addition.extendSchema);
    added.push([request, addition]);
    // A later addition's examples have to declare it already.
    const feature = request.required && showAdded(readDraft(project, edits), request, addition);
    if (feature && feature.kind === "setting") {
      declareInDocuments(project, edits, feature);
      notes.push(...editors.flatMap((editor) => editor.requireSetting(edits, feature)));
    }
  }
  const extension = readDraft(project, edits);
  edits.update(specPath(project.manifest), (text) =>
    withoutOutdatedClaims(text, extension.validSchema),
  );
  const features = added.map((each) => showAdded(extension, ...each));
  const attached = features.filter((each) => each.kind === "meta" || each.kind === "member");
  for (const { name } of extension.files.spec ?? []) {
    edits.update(name, (text) => withRequiredValues(text, extension, attached));
  }
  try {
    const plan = await planFeatures(project, features, edits);
    return { ...plan, notes: [...notes, ...plan.notes] };
  } catch (error) {
    const additions = added.map(([, addition]) => addition);
    throw error instanceof UneditableCode ? explainByHand(error, additions) : error;
  }
}

/**
 * Writes the spec section, handler code and test of features that the schema in `edits` already
 * has. With `keepsSpec`, the spec describes them already.
 */
export async function planFeatures(
  project: Project,
  features: ShownFeature[],
  edits: Edits,
  { keepsSpec = false } = {},
): Promise<AddPlan> {
  const extension = readDraft(project, edits);
  const editors = await loadEditors(project);
  const spec = specPath(project.manifest);
  const written: WrittenRequirement[] = [];
  for (const feature of features) {
    if (!keepsSpec) {
      const extended = addSection(edits.read(spec), extension, feature);
      edits.write(spec, extended.text);
      written.push(...extended.written);
    }
    for (const editor of editors) editor.addHandlers(edits, feature);
  }
  regenerate(project, edits);
  updateChecks(
    project,
    edits,
    written,
    editors.length > 0 ? exampleEntriesOf(features) : undefined,
  );
  const notes = features.flatMap((feature) => [
    ...editors.flatMap((editor) => editor.addTest(edits, feature)),
    ...(addKindOf(feature.kind).notes?.(feature) ?? []),
  ]);
  return { features, edits, notes: [...notes, ...codeProblems(project, edits)] };
}

export function showAdded(
  extension: Extension,
  request: AddRequest,
  addition: Addition,
): ShownFeature {
  const feature = featuresOf(extension.validSchema, request.kind).find(addition.matches);
  if (!feature) throw new InputError(`The schema declares no ${request.kind} ${addition.name}.`);
  if ("methods" in feature.carrier) refuseUnclaimed(feature.carrier.methods, extension);
  const shown = showFeature(extension, feature);
  // An example that does not fit is passed over for one that does, which the author did not ask for.
  if (addition.example !== undefined && !isDeepStrictEqual(shown.example, addition.example)) {
    throw new InputError(
      `--example ${JSON.stringify(addition.example)} does not fit the ${shown.kind}. This would: ${JSON.stringify(shown.example)}`,
    );
  }
  // Without the flag, the schema's description only repeats the name.
  return { ...shown, isDescribed: shown.isDescribed && Boolean(request.description?.trim()) };
}

function refuseUnclaimed(methods: readonly string[], { supportedRevisions }: Extension): void {
  for (const method of methods) {
    const having = REVISIONS.filter((revision) => revision.methods.has(method));
    if (having.length === 0 || supportedRevisions.some((each) => each.methods.has(method)))
      continue;
    throw new InputError(
      `No protocol revision that the spec claims has \`${method}\`. Choose another method, or claim one of ${datesOf(having.filter(({ shapes }) => shapes)).join(", ")}.`,
    );
  }
}

function explainByHand(
  { message, kind, steps }: UneditableCode,
  additions: Addition[],
): InputError {
  const inSchema = additions.map(({ byHand: { place, members } }) => ({
    where: `In ${schemaPath()}, add to the ${place}`,
    code: printJson(members).slice(2, -2).replace(/^ {2}/gm, ""),
  }));
  return new InputError(
    [
      `${message}\nNothing was changed. To add the ${kind} by hand:`,
      ...[...inSchema, ...steps].map(
        ({ where, code }) => `${where}:\n${code.replace(/^/gm, "    ")}`,
      ),
      "Then describe it in the spec, and run the `generate` script.",
    ].join("\n\n"),
  );
}
