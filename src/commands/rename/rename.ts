import { Edits } from "../../base/edits.js";
import { InputError, ifReadable } from "../../base/errors.js";
import type { TextEdit } from "../../base/text-edits.js";
import { updateChecks } from "../../emit/documents/checks/update.js";
import { sectionOf } from "../../emit/documents/spec/feature-section.js";
import { type ShownFeature, showFeature } from "../../emit/feature-examples.js";
import { catchUp } from "../../emit/follow/follow.js";
import { recordSchema } from "../../emit/follow/state.js";
import { codeProblems, loadEditors } from "../../emit/languages.js";
import { regenerate } from "../../emit/regenerate.js";
import { findUnique, isChange, type NameChange, type Renaming } from "../../emit/renaming.js";
import type { Extension } from "../../extension/extension.js";
import { featuresOf } from "../../extension/features.js";
import { parseOutline } from "../../markdown/parse.js";
import type { CiContext } from "../../project/git/starting-point.js";
import { checksPath, specPath } from "../../project/layout.js";
import { OwnFiles } from "../../project/own-files.js";
import type { Project } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import { isSpecPath } from "../../project/spec-paths.js";
import { allNodesOf } from "../../schema/load/node.js";
import { editFiles, listAuthorsFiles } from "../bump/rename-files.js";
import { acceptOwnChange } from "../check/own-change.js";
import { renameInChecks } from "./in-checks.js";
import { findInDocument } from "./in-documents.js";
import { renameInExampleFiles } from "./in-example-files.js";
import { renameInSchema } from "./in-schema.js";
import { describeLeftovers, findLeftovers } from "./leftovers.js";
import { findBearers, inOwnSection } from "./own-sections.js";
import { type RenameRequest, readRenaming } from "./read-renaming.js";

export async function planRename(project: Project, request: RenameRequest, ci?: CiContext) {
  const edits = new Edits(project.root);
  const { manifest } = project;
  const caughtUp = await catchUp(project, edits);
  // The old names are looked up in what is generated, so that has to be current.
  regenerate(project, edits);
  updateChecks(project, edits);
  const before = readDraft(project, edits);
  const { validSchema: schema } = before;
  const planned = readRenaming(request, before);
  if (!isChange(planned.name) && !planned.wire) {
    throw new InputError(`The ${request.kind} has that name already.`);
  }
  const editors = await loadEditors(project);
  const codeBefore = editors.map((editor) => editor.prepareRename(edits));

  const bearers = findBearers(schema, planned);
  renameInSchema(edits, schema.graph, planned, bearers.isClear);
  const shown = showBoth(planned, before, readDraft(project, edits));
  const fileNames = codeBefore.flatMap((code) => (shown ? code.findFileNames(shown) : []));
  const renaming = { ...planned, unique: [...planned.unique, ...fileNames] };

  const [spec, checks] = [specPath(manifest), checksPath(manifest)];
  const schemaFiles = allNodesOf(schema.graph).map(({ file }) => file.source.name);
  const elsewhere = new Set([checks, ...schemaFiles]);
  const own = new OwnFiles(project.root);
  renameInExampleFiles(project, edits, own, schema.graph, renaming);
  const authors = listAuthorsFiles(own, edits);
  const paths = [...new Set([spec, ...authors])].filter(
    (path) => !elsewhere.has(path) && !codeBefore.some((code) => code.has(path)),
  );
  const isOwn = inOwnSection(parseOutline(edits.read(spec)), bearers);
  let inSpec: TextEdit[] = [];
  editFiles(edits, paths, (text, path) => {
    if (!isSpecPath(path)) return findUnique(text, renaming.unique);
    const found = findInDocument(text, before, renaming, bearers);
    if (path === spec) inSpec = found;
    return found;
  });
  const ids = shown ? pairIds(before, shown) : [];
  renameInChecks(edits, checks, { extension: before, renaming, inSpec, isOwn, ids });
  regenerate(project, edits);

  const inCode = codeBefore.flatMap((code) =>
    code.rename({ renaming, shown, isClear: bearers.isClear }, (files, find) =>
      editFiles(
        edits,
        authors.filter((path) => files.includes(path)),
        find,
      ),
    ),
  );
  updateChecks(project, edits);
  recordSchema(project, edits);
  const leftovers = [...findLeftovers(edits, paths, elsewhere, renaming, bearers), ...inCode];
  const notes = [
    ...caughtUp,
    ...describeLeftovers(leftovers, `\`${renaming.name.from}\``),
    ...codeProblems(project, edits),
    ...(await acceptOwnChange(project, edits, { ci })),
  ];
  return { edits, summary: summarize(request, renaming), notes };
}

/** The feature with its examples, before and after. Undefined for a type or a field. */
function showBoth(
  { feature, name, definitions }: Renaming,
  before: Extension,
  after: Extension,
): [ShownFeature, ShownFeature] | undefined {
  if (!feature) return undefined;
  const definition = definitions[0]?.to ?? feature.definition.name;
  const renamed = featuresOf(after.validSchema, feature.kind).find(
    (each) => each.name === name.to && each.definition.name === definition,
  );
  if (!renamed) {
    throw new InputError(
      `As ${definition}, the ${feature.kind} would not be named \`${name.to}\`. Choose another name.`,
    );
  }
  // Without an example that fits, the tool has written nothing for the feature.
  const [both] = ifReadable(() => ({
    old: showFeature(before, feature),
    now: showFeature(after, renamed),
  }));
  return both && [both.old, both.now];
}

function pairIds(extension: Extension, shown: [ShownFeature, ShownFeature]): NameChange[] {
  const [old = [], now = []] = shown.map((feature) =>
    sectionOf(extension, feature)
      .render(2)
      .written.map(({ row }) => row.id),
  );
  return old.map((from, index) => ({ from, to: now[index] ?? from }));
}

function summarize({ kind }: RenameRequest, { name, wire }: Renaming): string {
  if (!isChange(name)) return `the ${kind} ${name.from} on the wire, to ${wire?.to}`;
  return `the ${kind} ${name.from} to ${name.to}${wire ? `, and ${wire.from} to ${wire.to}` : ""}`;
}
