import { isDeepStrictEqual } from "node:util";
import { Node, SyntaxKind } from "ts-morph";
import type { Edits } from "../../../base/edits.js";
import { append } from "../../../base/group-by.js";
import { withLineBreaksOf } from "../../../base/line-breaks.js";
import { applyTextEdits } from "../../../base/text-edits.js";
import { OwnFiles } from "../../../project/own-files.js";
import type { ShownFeature } from "../../feature-examples.js";
import type { Alteration, Removal } from "../../follow/changes.js";
import type { Leftover } from "../../language.js";
import { GENERATED_FOLDER } from "../runtime/files.js";
import { printValue } from "../types/print-value.js";
import { deletionOf, withoutComment, withoutLostImports } from "./delete-code.js";
import {
  codeOf,
  commentsOn,
  type Entry,
  findWritten,
  listEntries,
  type Written,
} from "./entries.js";
import { applyChanges, findHandlerFile } from "./handler-files.js";
import { changesFor } from "./handlers.js";
import { SourceEdit, Unrecognised } from "./source-edit.js";
import { differsInFormatAlone } from "./syntax-checksum.js";
import { filesOf } from "./tests.js";
import { findServingCode, findUses, isDeclared, wordsOf } from "./uses.js";

/** Deletes the tool's code for features that are gone and, with `force`, the author's that only serves them. */
export function removeCode(edits: Edits, removals: readonly Removal[], force: boolean): void {
  const features = removals.flatMap(({ feature }) => feature ?? []);
  for (const feature of features.filter(({ isImplicit }) => !isImplicit)) {
    for (const change of changesFor(feature)) takeOut(edits, findWritten(change), force);
    for (const [path, text] of filesOf(feature)) {
      if (force || holds(edits, path, text)) edits.remove(path);
    }
  }
  for (const [path, file, removal] of findFilesNaming(edits, removals)) {
    const { feature } = removal;
    const nodes = findUses(file, removal).flatMap((use) => {
      const member = use.getParentOrThrow();
      if (!force) return feature && isOurSetting(member, feature) ? member : [];
      return findDeletable(use, removal) ?? [];
    });
    if (nodes.length === 0) continue;
    const text = file.getFullText();
    edits.write(path, withoutLostImports(text, applyTextEdits(text, nodes.map(deletionOf))));
  }
}

/** Rewrites the handlers, tests and examples that are still as the tool wrote them. */
export function alterCode(edits: Edits, { old, now }: Alteration): void {
  const [oldFiles, newFiles] = [filesOf(old), filesOf(now)];
  for (const [path, text] of oldFiles) {
    const wanted = newFiles.get(path);
    if (wanted === text || !holds(edits, path, text)) continue;
    if (wanted === undefined) edits.remove(path);
    else edits.update(path, (present) => withLineBreaksOf(present, wanted));
  }
  const [was, is] = [changesFor(old), changesFor(now)];
  const isIn = (list: typeof was) => (change: (typeof was)[number]) =>
    list.some(
      ({ side, byHand }) => side === change.side && isDeepStrictEqual(byHand, change.byHand),
    );
  const stale = was.filter((change) => !isIn(is)(change)).map(findWritten);
  const fresh = is.filter((change) => !isIn(was)(change)).map(findWritten);
  for (const written of stale) {
    const successor = fresh.find((each) => isSameJob(each, written));
    if (successor) replace(edits, written, successor);
    else if (written.entries.size === 0) takeOut(edits, written, false);
  }
  for (const written of fresh) {
    if (!stale.some((each) => isSameJob(each, written))) applyChanges(edits, [written.change]);
  }
}

export function findLeftovers(
  edits: Edits,
  removals: readonly Removal[],
): Map<Removal, Leftover[]> {
  const found = new Map<Removal, Leftover[]>();
  const covered = new Map<Removal, Array<{ path: string; from: number; to: number }>>();
  const add = (removal: Removal, place: Leftover, lastLine = place.line) => {
    const { path, line } = place;
    const isCovered = covered
      .get(removal)
      ?.some((each) => each.path === path && each.from <= line && line <= each.to);
    if (isCovered) return;
    append(found, removal, { ...place, isCode: true });
    append(covered, removal, { path, from: line, to: lastLine });
  };
  for (const removal of removals) {
    const { feature } = removal;
    if (!feature || feature.isImplicit) continue;
    for (const written of changesFor(feature).map(findWritten)) {
      const path = findHandlerFile(edits, written.change.side);
      for (const { node } of findPresent(edits, written)) {
        const line = node.getStartLineNumber();
        add(removal, { path, line, what: "its code", isDeletable: true }, node.getEndLineNumber());
      }
    }
    for (const path of filesOf(feature).keys()) {
      if (edits.readIfPresent(path) === undefined) continue;
      add(removal, { path, line: 1, what: "its file", isDeletable: true }, Infinity);
    }
  }
  for (const [path, file, removal] of findFilesNaming(edits, removals)) {
    for (const use of findUses(file, removal)) {
      const units = findDeletable(use, removal);
      if (!units) add(removal, { path, line: use.getStartLineNumber(), what: "uses it" });
      for (const unit of units ?? []) {
        const place = { path, line: unit.getStartLineNumber(), what: "code that needs it" };
        add(removal, { ...place, isDeletable: true }, unit.getEndLineNumber());
      }
    }
  }
  return found;
}

/** Whether the author has written one side's code for a feature already. */
export function hasCodeFor(edits: Edits, change: Written["change"]): boolean {
  return findPresent(edits, findWritten(change)).length > 0;
}

/** Code that reads a setting or a value has other work to do too, and is never deleted. */
function findDeletable(use: Node, { feature }: Removal): Node[] | undefined {
  const member = use.getParentOrThrow();
  if (feature?.kind === "setting") return isDeclared(member, feature.sender) ? [member] : undefined;
  const isMessage = feature?.kind === "method" || feature?.kind === "notification";
  return isMessage ? findServingCode(use) : undefined;
}

function isOurSetting(member: Node, feature: ShownFeature): boolean {
  if (feature.kind !== "setting" || !feature.isRequired) return false;
  if (commentsOn(member).length > 0) return false;
  const plain = (code = "") => code.replace(/[\s,'"]/g, "");
  const value = member.asKind(SyntaxKind.PropertyAssignment)?.getInitializer()?.getText();
  return isDeclared(member, feature.sender) && plain(value) === plain(printValue(feature.example));
}

function isSameJob(a: Written, b: Written): boolean {
  const ids = [a, b].map(({ entries }) => [...entries.keys()]);
  return a.change.side === b.change.side && isDeepStrictEqual(ids[0], ids[1]);
}

/** A comment is rewritten where it stands. */
function replace(edits: Edits, old: Written, now: Written): void {
  if (old.entries.size > 0) {
    const present = findPresent(edits, old);
    if (present.length < old.entries.size || !present.every((each) => isOurs(each, old))) return;
    takeOut(edits, old, false);
    applyChanges(edits, [now.change]);
    return;
  }
  const path = findHandlerFile(edits, old.change.side);
  const text = edits.readIfPresent(path);
  if (text === undefined || withoutComment(text, old.comment) === text) return;
  const rewritten = old.comment.reduce(
    (edited, line, index) => edited.replace(line, () => now.comment[index] ?? line),
    text,
  );
  edits.write(path, rewritten);
}

/** The entries of one change depend on each other, so all go or none. */
function takeOut(edits: Edits, written: Written, force: boolean): void {
  const { side } = written.change;
  const path = findHandlerFile(edits, side);
  const original = edits.readIfPresent(path);
  if (original === undefined) return;
  const present = findPresent(edits, written);
  if (written.entries.size === 0) {
    edits.write(path, withoutComment(original, written.comment));
  } else if (present.length > 0 && (force || present.every((entry) => isOurs(entry, written)))) {
    const deletions = present.map(({ id, node }) => deletionOf(withEmptiedTable(id, node)));
    edits.write(path, withoutLostImports(original, applyTextEdits(original, deletions)));
  }
}

/** The first entry brings its table, and the last takes it along. */
function withEmptiedTable(id: string, entry: Node): Node {
  const object = entry.getParentIfKind(SyntaxKind.ObjectLiteralExpression);
  const table = object?.getParentIfKind(SyntaxKind.PropertyAssignment);
  const isLast = object
    ?.getPropertiesWithComments()
    .every(
      (each) => each === entry || (Node.isCommentNode(each) && each.getEnd() <= entry.getStart()),
    );
  const brace = object?.getFirstChild();
  const keepsComment = [table, brace].some((each) => each && commentsOn(each).length > 0);
  return table && isLast && !keepsComment && !id.startsWith("settings ") ? table : entry;
}

function isOurs({ id, node }: Entry, { entries }: Written): boolean {
  return entries.get(id) === codeOf(node);
}

function findPresent(edits: Edits, { change: { side }, entries }: Written): Entry[] {
  if (entries.size === 0) return [];
  const text = edits.readIfPresent(findHandlerFile(edits, side)) ?? "";
  const all = ifRecognised(() => listEntries(new SourceEdit(text), side)) ?? [];
  return all.filter(({ id }) => entries.has(id));
}

function holds(edits: Edits, path: string, written: string): boolean {
  const text = edits.readIfPresent(path);
  if (text === undefined) return false;
  const wanted = withLineBreaksOf(text, written);
  return text === wanted || differsInFormatAlone(text, wanted);
}

/** Each is parsed when its turn comes, so it has the edits that were made for the one before. */
function* findFilesNaming(edits: Edits, removals: readonly Removal[]) {
  if (removals.length === 0) return;
  const own = new OwnFiles(edits.root);
  const paths = ["src", "examples", "test"]
    .flatMap((folder) => own.list(folder, (each) => each !== GENERATED_FOLDER))
    .filter((path) => path.endsWith(".ts"));
  for (const path of paths) {
    for (const removal of removals) {
      const text = edits.readIfPresent(path) ?? "";
      if (!wordsOf(removal).some((word) => text.includes(word))) continue;
      const file = ifRecognised(() => new SourceEdit(text).file);
      if (file) yield [path, file, removal] as const;
    }
  }
}

/** A file with a syntax error fails the build already. */
function ifRecognised<Found>(find: () => Found): Found | undefined {
  try {
    return find();
  } catch (error) {
    if (error instanceof Unrecognised) return undefined;
    throw error;
  }
}
