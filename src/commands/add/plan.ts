import { Edits } from "../../base/edits.js";
import { catchUp, follow } from "../../emit/follow/follow.js";
import { schemaPath, specPath } from "../../project/layout.js";
import type { Project } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import { planAdditions } from "./add.js";
import type { AddRequest, AnyRequest } from "./addition.js";
import { addKindOf, readChange } from "./kinds/index.js";

const STEP_WITHOUT_CODE =
  "say in the spec what it asks of a peer. `lint` lists what is left to write.";

export interface RequestPlan {
  edits: Edits;
  /** Completes "Added the …". */
  added: string;
  nextStep: string;
  notes: string[];
  /** It changes what peers may have, or demands something new of them. */
  mayBreak: boolean;
}

/** All that one run of `add` changes. The project may exist only in `edits`. */
export async function planRequest(
  project: Project,
  request: AnyRequest,
  edits = new Edits(project.root),
): Promise<RequestPlan> {
  // What a kind advises is about the handlers. A type has none.
  const lacksCode = project.manifest.languages.length === 0 && request.kind !== "type";
  const advise = (step: string) => (lacksCode ? STEP_WITHOUT_CODE : step);
  const change = readChange(request, readDraft(project, edits));
  if (!change) {
    const feature = request as AddRequest;
    const { features, notes } = await planAdditions(project, [feature], edits);
    const { label, nextStep } = addKindOf(feature.kind);
    const added = features.map(label).join(", ");
    return { edits, added, nextStep: advise(nextStep), notes, mayBreak: request.required === true };
  }
  const caughtUp = await catchUp(project, edits);
  edits.update(schemaPath(), change.extendSchema);
  if (change.extendSpec) edits.update(specPath(project.manifest), change.extendSpec);
  const { notes } = await follow(project, edits);
  return {
    edits,
    added: change.label,
    nextStep: advise(change.nextStep),
    notes: [...caughtUp, ...notes],
    mayBreak: request.kind !== "type",
  };
}
