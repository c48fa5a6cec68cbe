import { isDeepStrictEqual } from "node:util";
import type { Edits } from "../../../base/edits.js";
import { withLineBreaksOf } from "../../../base/line-breaks.js";
import type { Alteration } from "../../follow/changes.js";
import { withoutComment } from "./delete-code.js";
import { codeOf, isAsWritten, type Written, writtenFor } from "./entries.js";
import { applyChanges, findHandlerFile } from "./handler-files.js";
import { PresentEntries, takeOut } from "./take-out.js";
import { filesOf, holdsFormerTest, holdsText } from "./tests.js";

/** Rewrites the handlers, tests and examples that are still as the tool wrote them. */
export function alterCode(edits: Edits, alterations: readonly Alteration[]): void {
  const present = new PresentEntries(edits);
  const [outdated, due]: [Written[], Written[]] = [[], []];
  for (const alteration of alterations) {
    alterFiles(edits, alteration);
    const [was, is] = [writtenFor(alteration.old), writtenFor(alteration.now)];
    const stale = was.filter((old) => !is.some((now) => isSame(old, now)));
    const fresh = is.filter((now) => !was.some((old) => isSame(old, now)));
    for (const old of was) {
      const successor = (stale.includes(old) ? fresh : is).find((now) => isSameJob(old, now));
      if (old.entries.size === 0) {
        if (!stale.includes(old)) continue;
        if (successor) rewriteComment(edits, old, successor);
        else outdated.push(old);
        continue;
      }
      const entries = present.of(old);
      const isOurs =
        entries.length >= old.entries.size && entries.every((each) => isAsWritten(each, old));
      // A stub of version 0.2.0 has its value written out, which does not follow the schema.
      const isFormer = entries.some(({ id, node }) => old.entries.get(id) !== codeOf(node));
      const isStub = entries.every(({ id }) => !id.startsWith("client "));
      if (successor && isOurs && (stale.includes(old) || (isFormer && isStub))) {
        outdated.push(old);
        due.push(successor);
      }
    }
    due.push(...fresh.filter((now) => !stale.some((old) => isSameJob(old, now))));
  }
  takeOut(edits, outdated);
  applyChanges(
    edits,
    due.map(({ change }) => change),
  );
}

function alterFiles(edits: Edits, { old, now }: Alteration): void {
  const newFiles = filesOf(now);
  for (const [path, text] of filesOf(old)) {
    const wanted = newFiles.get(path);
    // Today's test of a notification needs an example tool, and that of 0.2.0 has no values.
    const isFormer = old.kind !== "notification" && holdsFormerTest(edits, path, old);
    if (!isFormer && (wanted === text || !holdsText(edits, path, text))) continue;
    if (wanted === undefined) edits.remove(path);
    else edits.update(path, (held) => withLineBreaksOf(held, wanted));
  }
}

function isSame({ change: a }: Written, { change: b }: Written): boolean {
  return a.side === b.side && isDeepStrictEqual(a.byHand, b.byHand);
}

function isSameJob(a: Written, b: Written): boolean {
  const ids = [a, b].map(({ entries }) => [...entries.keys()]);
  return a.change.side === b.change.side && isDeepStrictEqual(ids[0], ids[1]);
}

/** It is rewritten where it stands. */
function rewriteComment(edits: Edits, old: Written, now: Written): void {
  const path = findHandlerFile(edits, old.change.side);
  const text = edits.readIfPresent(path);
  if (text === undefined || withoutComment(text, old.comment) === text) return;
  const rewritten = old.comment.reduce(
    (edited, line, index) => edited.replace(line, () => now.comment[index] ?? line),
    text,
  );
  edits.write(path, rewritten);
}
