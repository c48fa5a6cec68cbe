import { isDeepStrictEqual } from "node:util";
import { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { type JsonValue, printJson } from "../../base/json.js";
import { updateChecks } from "../../emit/documents/checks/update.js";
import { extendSpec } from "../../emit/documents/spec/addition.js";
import { describeFeature, type Feature, type FeatureRef } from "../../emit/feature.js";
import { regenerate, regenerateDocuments } from "../../emit/regenerate.js";
import { runtimeProblems } from "../../emit/typescript/runtime/refresh.js";
import type { Extension } from "../../extension/extension.js";
import { findCoreError, rangeOf } from "../../mcp/error-codes.js";
import { MANIFEST_FILE } from "../../project/manifest.js";
import { type Project, schemaPath, specPath } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import { type Addition, type AddRequest, readAddition } from "./addition.js";
import { addTest, extendHandlers, UneditableHandler } from "./extend-code.js";
import { extendSchema } from "./extend-schema.js";
import { declareEverywhere } from "./require-setting.js";

export interface AddPlan {
  features: Feature[];
  edits: Edits;
  /** What was left out, and why. */
  notes: string[];
}

/** Puts each request in the schema, and implements it. The project may exist only in `edits`. */
export function planAdditions(
  project: Project,
  requests: readonly AddRequest[],
  edits = new Edits(project.root),
): AddPlan {
  // A region without a checksum can only be told from an edited one before its source changes.
  regenerateDocuments(project, edits);
  const notes: string[] = [];
  const additions = requests.map((request) => {
    const extension = readDraft(project, edits);
    const addition = readAddition(request, extension);
    edits.update(schemaPath(), (text) => extendSchema(text, extension.validSchema, addition));
    if (addition.example !== undefined) refuseUnfitExample(readDraft(project, edits), addition);
    if (request.required && addition.feature.kind === "setting") {
      notes.push(...declareEverywhere(project, edits, addition.feature));
    }
    return addition;
  });
  try {
    const refs = additions.map(({ feature }) => feature);
    const plan = planFeatures(project, refs, edits);
    return { ...plan, notes: [...notes, ...plan.notes] };
  } catch (error) {
    throw error instanceof UneditableHandler ? explainByHand(error, additions) : error;
  }
}

/**
 * Writes the spec section, handler code and test of features that the schema in `edits` already
 * has. With `keepsSpec`, the spec describes them already.
 */
export function planFeatures(
  project: Project,
  refs: readonly FeatureRef[],
  edits: Edits,
  { keepsSpec = false } = {},
): AddPlan {
  const extension = readDraft(project, edits);
  const features = refs.map((ref) => describeFeature(extension, ref));
  const spec = specPath(project.manifest);
  for (const feature of features) {
    if (!keepsSpec) edits.write(spec, extendSpec(edits.read(spec), extension, feature));
    extendHandlers(edits, feature);
  }
  regenerate(project, edits);
  updateChecks(project, edits);
  const notes = features.flatMap((feature) => [...addTest(edits, feature), ...noteCode(feature)]);
  return { features, edits, notes: [...notes, ...runtimeProblems(edits, project.manifest)] };
}

/** An example that does not fit is passed over for one that does, which the author did not ask for. */
function refuseUnfitExample(extension: Extension, { feature: ref, example }: Addition): void {
  const feature = describeFeature(extension, ref);
  const shown = exampleOf(feature);
  if (isDeepStrictEqual(shown, example)) return;
  throw new InputError(
    `--example ${JSON.stringify(example)} does not fit the ${feature.kind}. This would: ${JSON.stringify(shown)}`,
  );
}

function exampleOf(feature: Feature): JsonValue | undefined {
  if (feature.kind === "setting") return feature.members[feature.key];
  if (feature.kind === "meta") return feature.value;
  return feature.kind === "error" ? feature.data : feature.params;
}

/** Peers may already use a reserved code, so `add` takes it and leaves the verdict to `lint`. */
function noteCode(feature: Feature): string[] {
  if (feature.kind !== "error") return [];
  if (rangeOf(feature.code) === "free" || findCoreError(feature.code)) return [];
  return [
    `JSON-RPC and MCP reserve the codes from -32768 to -32000, so \`lint\` reports ${feature.code} as error-code-range. If peers already use it, set "rules": { "error-code-range": "warning" } in ${MANIFEST_FILE}.`,
  ];
}

function explainByHand(
  { message, feature, steps }: UneditableHandler,
  additions: Addition[],
): InputError {
  const inSchema = additions.map((addition) => {
    const [place, members] =
      addition.kind === "setting"
        ? [
            `properties${addition.isRequired ? " and `required`" : ""} of ${feature.definition}`,
            { [addition.key]: addition.property },
          ]
        : ["definitions", addition.definitions];
    const code = printJson(members).slice(2, -2).replace(/^ {2}/gm, "");
    return { where: `In ${schemaPath()}, add to the ${place}`, code };
  });
  return new InputError(
    [
      `${message}\nNothing was changed. To add the ${feature.kind} by hand:`,
      ...[...inSchema, ...steps].map(
        ({ where, code }) => `${where}:\n${code.replace(/^/gm, "    ")}`,
      ),
      "Then describe it in the spec, and run the `generate` script.",
    ].join("\n\n"),
  );
}
