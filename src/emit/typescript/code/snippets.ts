import { Node, type SourceFile } from "ts-morph";
import type { Edits } from "../../../base/edits.js";
import { indentationAt, withLineBreaksOf } from "../../../base/line-breaks.js";
import { applyTextEdits } from "../../../base/text-edits.js";
import { withoutEntries, withoutLostImports } from "./delete-code.js";
import { codeOf, withoutFormat } from "./entries.js";
import { ifRecognised, SourceEdit } from "./source-edit.js";
import { findReaders } from "./uses.js";

/** A statement, member or expression that a template has written, with its comments. */
export interface Snippet {
  code: string;
  /** What takes its place. Without this, it is deleted. */
  instead?: string;
  /** Other code of the template's, without which `instead` would be wrong. */
  beside?: string;
}

/** Replaces or deletes, in their order, those that the file still has word for word. */
export function editSnippets(edits: Edits, path: string, snippets: readonly Snippet[]): void {
  const original = edits.readIfPresent(path);
  if (original === undefined) return;
  let [text, plain] = [original, withoutFormat(original)];
  for (const snippet of snippets) {
    if (!plain.includes(withoutFormat(snippet.code))) continue;
    text = ifRecognised(() => withSnippetEdited(text, snippet)) ?? text;
    plain = withoutFormat(text);
  }
  if (text !== original) edits.write(path, withoutLostImports(original, text));
}

function withSnippetEdited(text: string, { code, instead, beside }: Snippet): string {
  const { file } = new SourceEdit(text);
  const node = findCode(file, code);
  if (!node || (beside && !findCode(file, beside))) return text;
  // The author's code may read its variable, or have it as the only branch of an `if`.
  const losesVariable = Node.isVariableStatement(node) && !instead?.startsWith("const ");
  if (losesVariable && findReaders(node).length > 0) return text;
  if (instead === undefined) return isInList(node) ? withoutEntries(text, [node]) : text;
  const start = node.getLeadingCommentRanges()[0]?.getPos() ?? node.getStart();
  const lines = instead.replaceAll("\n", withLineBreaksOf(text, "\n") + indentationAt(text, start));
  return applyTextEdits(text, [{ start, end: node.getEnd(), text: lines }]);
}

/** Of two, one is the author's, and nothing tells which. */
function findCode(file: SourceFile, code: string): Node | undefined {
  const wanted = withoutFormat(code);
  const found: Node[] = [];
  file.forEachDescendant((node, traversal) => {
    if (codeOf(node) !== wanted) return;
    found.push(node);
    traversal.skip();
  });
  return found.length === 1 ? found[0] : undefined;
}

function isInList(node: Node): boolean {
  return node.getParentSyntaxList() !== undefined;
}
