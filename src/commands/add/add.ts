import { isDeepStrictEqual } from "node:util";
import { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { printJson } from "../../base/json.js";
import { type ShownFeature, showFeature } from "../../emit/feature-examples.js";
import { catchUp, follow } from "../../emit/follow/follow.js";
import { UneditableCode } from "../../emit/language.js";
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
  const caughtUp = await catchUp(project, edits);
  const added = requests.map((request): [AddRequest, Addition] => {
    const addition = readAddition(request, readDraft(project, edits));
    edits.update(schemaPath(), addition.extendSchema);
    return [request, addition];
  });
  const extension = readDraft(project, edits);
  edits.update(specPath(project.manifest), (text) =>
    withoutOutdatedClaims(text, extension.validSchema),
  );
  const features = added.map((each) => showAdded(extension, ...each));
  try {
    const plan = await planFeatures(project, features, edits);
    return { ...plan, notes: [...caughtUp, ...plan.notes] };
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
  const { notes } = await follow(project, edits, { added: features, keepsSpec });
  const onKinds = features.flatMap((feature) => addKindOf(feature.kind).notes?.(feature) ?? []);
  return { features, edits, notes: [...onKinds, ...notes] };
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
      `No protocol version that the spec claims has \`${method}\`. Choose another method, or claim one of ${datesOf(having.filter(({ shapes }) => shapes)).join(", ")}.`,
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
      "Then run the `generate` script.",
    ].join("\n\n"),
  );
}
