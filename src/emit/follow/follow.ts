import { posix } from "node:path";
import type { Edits } from "../../base/edits.js";
import { ifReadable } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import type { JsonValue } from "../../base/json.js";
import type { Source } from "../../base/source.js";
import { Extension } from "../../extension/extension.js";
import { schemaPath } from "../../project/layout.js";
import type { Project } from "../../project/project.js";
import { readDraft } from "../../project/read-extension.js";
import { exampleEntriesOf } from "../documents/checks/example-entries.js";
import { updateChecks } from "../documents/checks/update.js";
import type { ShownFeature } from "../feature-examples.js";
import type { CodeEditor, Leftover, RegenerateOptions } from "../language.js";
import { codeProblems, loadEditors } from "../languages.js";
import { refuseMisdeclared } from "../refuse-schema.js";
import { regenerate, regenerateDocuments } from "../regenerate.js";
import {
  dueSettings,
  findChanges,
  findRemovals,
  type Removal,
  type SchemaChanges,
} from "./changes.js";
import { followInChecks } from "./checks.js";
import { describeLeftovers, findLeftovers } from "./leftovers.js";
import { describeAdded, followInExamples, followInSections } from "./spec.js";
import {
  isRecorded,
  readState,
  recordOf,
  type SchemaRecord,
  type State,
  writeState,
} from "./state.js";
import { startRecord } from "./unrecorded.js";
import { noteOnOverview } from "./worked-example.js";

export interface FollowOptions {
  /**
   * The author has edited the schema, and not a command. Their own examples are then left to
   * `lint`, and code that cannot be edited is no reason to stop.
   */
  isByHand?: boolean;
  /** Also delete what is the author's and only serves what this change, or `earlier`, removes. */
  force?: boolean;
  /** The key of an earlier removal. */
  earlier?: string;
  /** New features, in the order in which they get their sections and code, before any others. */
  added?: readonly ShownFeature[];
  /** The spec describes the new features already. */
  keepsSpec?: boolean;
  regenerating?: RegenerateOptions;
}

export interface Followed {
  added: ShownFeature[];
  /** What still speaks of something that is gone. */
  leftovers: Map<Removal, Leftover[]>;
  /** What the author has to mend, those places included. */
  problems: string[];
  /** What was left out and why, and then the problems. */
  notes: string[];
}

/**
 * Makes the project follow the schema in `edits`, from the one that it followed last. It changes
 * only what equals what the tool would have written for that one.
 */
export async function follow(
  project: Project,
  edits: Edits,
  options: FollowOptions = {},
): Promise<Followed> {
  const state = readState(project, edits);
  const draft = readDraft(project, edits);
  if (!options.added && isFollowed(state, draft)) {
    regenerate(project, edits, options.regenerating);
    updateChecks(project, edits);
    const problems = codeProblems(project, edits);
    return { added: [], leftovers: new Map(), problems, notes: problems };
  }

  refuseMisdeclared(draft.validSchema, draft.identifier);
  const editors = await loadEditors(project);
  const before = (state && withSchema(draft, state)) ?? draft;
  const { force = false } = options;
  const inExamples = followInExamples(edits, before, draft, {
    completesAll: !options.isByHand,
    force,
  });
  // The values of new text come from the examples, which are valid again.
  const isEdited = [...inExamples.values()].some((made) => made.length > 0);
  const after = isEdited ? readDraft(project, edits) : draft;
  const changes = findChanges(before, after, options.added, state?.pending);
  const gone = [...changes.removed];
  const earlier = findEarlierRemovals(state, after);
  const pending = [...gone, ...earlier];
  changes.removed.push(...earlier.filter(({ key }) => !force || key === options.earlier));

  followInSections(edits, changes, after, inExamples, force);
  followInChecks(project, edits, changes, force);
  const undescribed = options.keepsSpec ? [] : changes.added;
  const described = describeAdded(project, edits, undescribed, options.isByHand === true);
  const notes = [
    ...described.notes,
    ...noteOnOverview(draft.files.spec?.[0]?.text ?? "", gone),
    ...editors.flatMap((editor) => followInCode(editor, edits, changes, options)),
  ];
  regenerate(project, edits, options.regenerating);
  const shown = [...changes.added, ...changes.altered.map(({ now }) => now)];
  updateChecks(
    project,
    edits,
    described.written,
    exampleEntriesOf(editors.length > 0 ? shown : []),
  );
  for (const editor of editors) notes.push(...editor.addTests(edits, changes.added));

  const leftovers = findLeftovers(project, edits, pending, editors);
  const removed = [...groupBy(leftovers.keys(), ({ extension }) => extension)].map(
    ([extension, removals]) => ({
      keys: removals.map(({ key }) => key),
      ...recordOf(extension),
    }),
  );
  writeState(project, edits, { ...recordOf(after), removed });
  const problems = [...describeLeftovers(leftovers), ...codeProblems(project, edits)];
  return { added: changes.added, leftovers, problems, notes: [...notes, ...problems] };
}

/** The first step of a command that edits the schema: it follows the author's own edits first. Gives notes. */
export async function catchUp(project: Project, edits: Edits): Promise<string[]> {
  if (!project.manifest.hasRegions) return [];
  startRecord(project, edits);
  const state = readState(project, edits);
  if (state && !isRecorded(state, readDraft(project, edits))) {
    const { notes, problems } = await follow(project, edits, {
      isByHand: true,
    });
    return notes.filter((note) => !problems.includes(note));
  }
  // A region without a checksum can only be told from an edited one before its source changes.
  regenerateDocuments(project, edits);
  return [];
}

/** What was removed by an earlier command, was still spoken of then, and has not come back. */
export function findEarlierRemovals(state: State | undefined, after: Extension): Removal[] {
  return (state?.removed ?? []).flatMap(({ keys, ...record }) => {
    const before = withSchema(after, record);
    return before ? findRemovals(before, after).filter(({ key }) => keys.includes(key)) : [];
  });
}

function isFollowed(state: State | undefined, draft: Extension): boolean {
  return !state || (!state.removed?.length && isRecorded(state, draft));
}

/** The draft with an earlier schema. Undefined if that cannot be read any more. */
function withSchema(draft: Extension, record: SchemaRecord): Extension | undefined {
  const open = (name: string, value: JsonValue): Source => ({
    name,
    text: JSON.stringify(value),
    openRelative(relative) {
      const path = posix.join(posix.dirname(name), relative);
      const other = path === schemaPath() ? record.schema : record.files?.[path];
      return other === undefined ? undefined : open(path, other);
    },
  });
  const schema = open(schemaPath(), record.schema);
  const earlier = new Extension({ ...draft.files, schema }, draft, undefined, draft.isPublished);
  return ifReadable(() => earlier.validSchema).length > 0 ? earlier : undefined;
}

function followInCode(
  editor: CodeEditor,
  edits: Edits,
  changes: SchemaChanges,
  { isByHand, force = false }: FollowOptions,
): string[] {
  editor.removeCode(edits, changes.removed, force);
  editor.alterCode(edits, changes.altered);
  const notes = editor.requireSettings(edits, dueSettings(changes));
  for (const error of editor.addHandlers(edits, changes.added, isByHand)) {
    if (!isByHand) throw error;
    const steps = error.steps.map(({ where, code }) => `${where}:\n${code.replace(/^/gm, "    ")}`);
    notes.push(...[error.message, ...steps].join("\n").split("\n"));
  }
  return notes;
}
