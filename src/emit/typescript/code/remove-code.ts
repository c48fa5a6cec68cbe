import { type Node, SyntaxKind } from "ts-morph";
import type { Edits } from "../../../base/edits.js";
import { append } from "../../../base/group-by.js";
import { OwnFiles } from "../../../project/own-files.js";
import type { ShownFeature } from "../../feature-examples.js";
import type { Removal } from "../../follow/changes.js";
import { exampleFeatureOf } from "../../follow/worked-example.js";
import type { Leftover } from "../../language.js";
import { GENERATED_FOLDER } from "../runtime/files.js";
import { printValue } from "../types/print-value.js";
import { withoutLostImports, withoutNodes } from "./delete-code.js";
import { commentsOn, withoutFormat, writtenFor } from "./entries.js";
import { formerSendingOf } from "./former-code.js";
import { findHandlerFile } from "./handler-files.js";
import { editSnippets } from "./snippets.js";
import { ifRecognised, SourceEdit } from "./source-edit.js";
import { PresentEntries, takeOut } from "./take-out.js";
import { filesOf, holdsFormerTest, holdsText } from "./tests.js";
import { findServingCode, findUses, isDeclared, wordsOf } from "./uses.js";
import { snippetsOf } from "./worked-example.js";

/** Deletes the tool's code for features that are gone and, with `force`, the author's that only serves them. */
export function removeCode(edits: Edits, removals: readonly Removal[], force: boolean): void {
  if (removals.length === 0) return;
  for (const example of removals.flatMap((removal) => exampleFeatureOf(removal) ?? [])) {
    for (const [path, snippets] of snippetsOf(example)) editSnippets(edits, path, snippets);
  }
  const features = removals.flatMap(({ feature }) => (feature?.isImplicit ? [] : (feature ?? [])));
  editSnippets(edits, findHandlerFile(edits, "server"), features.flatMap(formerSendingOf));
  takeOut(edits, features.flatMap(writtenFor), force);
  for (const feature of features) {
    for (const [path, text] of filesOf(feature)) {
      if (force || holdsText(edits, path, text) || holdsFormerTest(edits, path, feature)) {
        edits.remove(path);
      }
    }
  }
  for (const { path, text, uses } of findAllUses(edits, removals)) {
    const nodes = uses.flatMap(({ use, removal }) => {
      const { feature } = removal;
      const member = use.getParentOrThrow();
      if (!force) return feature && isOurSetting(member, feature) ? member : [];
      return findDeletable(use, removal) ?? [];
    });
    if (nodes.length > 0) edits.write(path, withoutLostImports(text, withoutNodes(text, nodes)));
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
  const present = new PresentEntries(edits);
  for (const removal of removals) {
    const { feature } = removal;
    if (!feature || feature.isImplicit) continue;
    for (const written of writtenFor(feature)) {
      const { path } = present.fileOf(written.change.side);
      for (const { node } of present.of(written)) {
        const line = node.getStartLineNumber();
        add(removal, { path, line, what: "its code", isDeletable: true }, node.getEndLineNumber());
      }
    }
    for (const path of filesOf(feature).keys()) {
      if (edits.readIfPresent(path) === undefined) continue;
      add(removal, { path, line: 1, what: "its file", isDeletable: true }, Infinity);
    }
  }
  for (const { path, uses } of findAllUses(edits, removals)) {
    for (const { use, removal } of uses) {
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
  const value = member.asKind(SyntaxKind.PropertyAssignment)?.getInitializer()?.getText() ?? "";
  return (
    isDeclared(member, feature.sender) &&
    withoutFormat(value) === withoutFormat(printValue(feature.example))
  );
}

/** A file with a syntax error fails the build already. */
function* findAllUses(edits: Edits, removals: readonly Removal[]) {
  const own = new OwnFiles(edits.root);
  const paths = ["src", "examples", "test"]
    .flatMap((folder) => own.list(folder, (each) => each !== GENERATED_FOLDER))
    .filter((path) => path.endsWith(".ts"));
  const wanted = removals.map((removal) => ({ removal, words: wordsOf(removal) }));
  for (const path of paths) {
    const text = edits.readIfPresent(path) ?? "";
    const named = wanted.filter(({ words }) => words.some((word) => text.includes(word)));
    const file = named.length > 0 && ifRecognised(() => new SourceEdit(text).file);
    if (!file) continue;
    const uses = findUses(
      file,
      named.map(({ removal }) => removal),
    );
    yield { path, text, uses };
  }
}
