import { Edits } from "../../base/edits.js";
import { ifReadable } from "../../base/errors.js";
import type { WriteOptions } from "../../base/transaction.js";
import { countNames, type Removal } from "../../emit/follow/changes.js";
import { catchUp, findEarlierRemovals, follow } from "../../emit/follow/follow.js";
import { describePlace, findLeftovers } from "../../emit/follow/leftovers.js";
import { readState } from "../../emit/follow/state.js";
import { loadEditors } from "../../emit/languages.js";
import type { Extension } from "../../extension/extension.js";
import { editProject } from "../../project/edit-project.js";
import type { CiContext } from "../../project/git/starting-point.js";
import { schemaPath } from "../../project/layout.js";
import type { Project } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import { sharedTypesOf } from "../add/field-owner.js";
import { acceptOwnChange } from "../check/own-change.js";
import { findNewlyUnused } from "./in-schema.js";
import { type RemovalTarget, type RemoveRequest, readRemoval } from "./read-removal.js";

/** Takes a feature, a type or a field out of the schema, the spec, the handlers and the tests. */
export function remove(request: RemoveRequest, options: WriteOptions & { ci?: CiContext }) {
  return editProject(options, (project) => planRemoval(project, request, options.ci));
}

async function planRemoval(project: Project, request: RemoveRequest, ci?: CiContext) {
  const edits = new Edits(project.root);
  const notes = await catchUp(project, edits);
  const before = readDraft(project, edits);
  const earlier = findRemovedEarlier(project, request, edits, before);
  const target = earlier ?? readRemoval(request, before.validSchema);
  if (!earlier) {
    const text = target.reduceSchema();
    edits.write(schemaPath(), text);
    const types = sharedTypesOf(before.validSchema).map(({ name }) => name);
    for (const name of findNewlyUnused(before.validSchema, text)) {
      if (types.includes(name)) notes.push(`Nothing uses the type ${name} any more.`);
    }
  }
  const followed = await follow(project, edits, { force: request.force, earlier: earlier?.key });
  const deletable = [...followed.leftovers]
    .flatMap(([{ key }, places]) => (key === target.key ? places : []))
    .filter(({ isDeletable }) => isDeletable);
  notes.push(
    ...followed.notes,
    ...(await findMentionsOfField(project, edits, target)),
    ...(await acceptOwnChange(project, edits, { ci })),
  );
  return { edits, removed: target.label, notes, deletable: deletable.map(describePlace) };
}

/** What has left the schema and is still spoken of can be removed again, this time with `--force`. */
function findRemovedEarlier(
  project: Project,
  request: RemoveRequest,
  edits: Edits,
  draft: Extension,
): RemovalTarget | undefined {
  const read = ({ validSchema }: Extension) => ifReadable(() => readRemoval(request, validSchema));
  if (read(draft).length > 0) return undefined;
  return findEarlierRemovals(readState(project, edits), draft)
    .flatMap(({ extension, key }) => read(extension).filter((target) => target.key === key))
    .at(0);
}

/** Many things share a field's name, so these places are named once, and `generate` does not insist. */
async function findMentionsOfField(
  project: Project,
  edits: Edits,
  { field, label }: RemovalTarget,
): Promise<string[]> {
  if (field === undefined) return [];
  const extension = readDraft(project, edits);
  const names = countNames(extension.validSchema).has(field) ? [] : [field];
  const removal: Removal = {
    key: label,
    label,
    extension,
    definitions: [],
    names,
    hasSuccessor: false,
    field,
  };
  const editors = await loadEditors(project);
  const places = findLeftovers(project, edits, [removal], editors).get(removal) ?? [];
  if (places.length === 0) return [];
  return [
    `These places have the name \`${field}\`. Edit those that mean this field, or \`lint\` and the build may fail:`,
    ...places.map(describePlace),
  ];
}
