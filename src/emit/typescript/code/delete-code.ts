import { Node, SyntaxKind } from "ts-morph";
import { groupBy } from "../../../base/group-by.js";
import { applyTextEdits, type TextEdit } from "../../../base/text-edits.js";
import { commentsOn } from "./entries.js";
import { SourceEdit } from "./source-edit.js";

/** The text without a comment that has these lines, or else as it is. */
export function withoutComment(text: string, comment: readonly string[]): string {
  if (comment.length === 0) return text;
  const lines = text.split(/(?<=\n)/);
  const at = lines.findIndex((_, start) =>
    comment.every((line, index) => lines[start + index]?.trim() === line),
  );
  if (at < 0) return text;
  // A comment that stands alone takes its blank line along.
  const isAlone =
    lines[at - 1]?.trim() === "" && /^\s*(?:\}|$)/.test(lines[at + comment.length] ?? "");
  const start = isAlone ? at - 1 : at;
  return lines.toSpliced(start, at + comment.length - start).join("");
}

/** The text without these members of lists and statements. */
export function withoutNodes(text: string, nodes: readonly Node[]): string {
  const doomed = new Set(nodes);
  const parents = new Set(nodes.map((node) => node.getParentOrThrow()));
  // Neighbours share the space between them, so they go as one.
  const deletions = [...parents].flatMap((parent) => {
    let first: Node | undefined;
    return parent.forEachChildAsArray().flatMap((node, index, all) => {
      first = doomed.has(node) ? (first ?? node) : undefined;
      return first && !doomed.has(all[index + 1] as Node) ? deletionOf(first, node) : [];
    });
  });
  return applyTextEdits(text, deletions);
}

/** The same. A table of the handlers comes with its first entry, and goes with its last. */
export function withoutEntries(text: string, entries: readonly Node[]): string {
  const nodes = [...groupBy(entries, (entry) => entry.getParent())].flatMap(([object, own]) => {
    if (!Node.isObjectLiteralExpression(object)) return own;
    const table = object.getParentIfKind(SyntaxKind.PropertyAssignment);
    const members = object.getProperties();
    const isEmptied =
      own.length === members.length && object.getPropertiesWithComments().at(-1) === members.at(-1);
    const hasComment = [table, object.getFirstChild()].some(
      (each) => each && commentsOn(each).length > 0,
    );
    return table && isEmptied && !hasComment && table.getName() !== "settings" ? table : own;
  });
  return withoutNodes(text, nodes);
}

/** From `node` to `last`, with their comments, the comma and the space before them. */
function deletionOf(node: Node, last = node): TextEdit {
  const text = node.getSourceFile().getFullText();
  const first = node.getLeadingCommentRanges()[0]?.getPos() ?? node.getStart();
  let start = text.slice(0, first).trimEnd().length;
  const [tail = "", comma] = /^([ \t]*,)?(?:[ \t]*\/\/.*)?/.exec(text.slice(last.getEnd())) ?? [];
  let end = last.getEnd() + tail.length;
  if (!comma && text[start - 1] === ",") start--;

  const [opening, rest] = [text[start - 1], text.slice(end)];
  const gap = rest.length - rest.trimStart().length;
  if (opening === "{" && rest[gap] === "}") return { start, end: end + gap, text: "" };
  // What follows takes over the space before it, which may be a blank line.
  const isFirst = start === 0 || opening === "{";
  if (
    isFirst ||
    (Node.isStatement(node) && rest[gap] !== "}" && /\n\s*\n/.test(text.slice(start, first)))
  ) {
    start = first;
    end += gap;
  }
  return { start, end, text: "" };
}

/** `edited` without the imports whose last use it has lost since `original`. */
export function withoutLostImports(original: string, edited: string): string {
  const unused = (text: string) => {
    const { file } = new SourceEdit(text);
    const used = new Set(
      file
        .getDescendantsOfKind(SyntaxKind.Identifier)
        .filter((name) => !Node.isImportSpecifier(name.getParent()))
        .map((name) => name.getText()),
    );
    return file
      .getDescendantsOfKind(SyntaxKind.ImportSpecifier)
      .filter((each) => !used.has((each.getAliasNode() ?? each.getNameNode()).getText()));
  };
  let text = edited;
  let before: Set<string> | undefined;
  for (;;) {
    const lost = unused(text).find((specifier) => {
      before ??= new Set(unused(original).map((each) => each.getText()));
      return !before.has(specifier.getText());
    });
    if (!lost) return text;
    const declaration = lost.getImportDeclaration();
    const isAlone = declaration.getNamedImports().length === 1 && !declaration.getDefaultImport();
    // What else stands on the line stays.
    const [gap = ""] = /^[ \t]*(?:\r?\n)?/.exec(text.slice(declaration.getEnd())) ?? [];
    const [start, end] = isAlone
      ? [declaration.getStart(), declaration.getEnd() + gap.length]
      : [deletionOf(lost).start, deletionOf(lost).end];
    text = text.slice(0, start) + text.slice(end);
  }
}
