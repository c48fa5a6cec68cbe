import { Node, SyntaxKind } from "ts-morph";
import { REVISION } from "../../../extension/revision-setting.js";
import { quote } from "../types/print-type.js";
import { findMember, recognise, SourceEdit, Unrecognised } from "./source-edit.js";

/**
 * A schema in TypeScript, with `revision` fixed in the named declarations. Undefined unless each is
 * an interface, an object type or `Record<string, never>`.
 */
export function raiseInTypeScript(
  text: string,
  names: string[],
  revision: string,
): string | undefined {
  try {
    const source = new SourceEdit(text);
    for (const name of names) fixRevision(source, name, revision);
    return source.result();
  } catch (error) {
    if (error instanceof Unrecognised) return undefined;
    throw error;
  }
}

function fixRevision(source: SourceEdit, name: string, revision: string): void {
  const { file } = source;
  const member = `${REVISION}: ${quote(revision)}`;
  const type = recognise(file.getInterface(name) ?? file.getTypeAlias(name)?.getTypeNode(), name);
  if (Node.isTypeReference(type) && type.getText().replace(/\s/g, "") === "Record<string,never>") {
    source.insert(type.getStart(), `{ ${member} }`, type.getEnd());
    return;
  }
  const object = recognise(
    (Node.isInterfaceDeclaration(type) || Node.isTypeLiteral(type)) && type,
    name,
  );
  const existing = findMember(object.getMembers(), REVISION);
  if (existing) {
    const value = existing.asKind(SyntaxKind.PropertySignature)?.getTypeNode();
    const literal = recognise(value?.asKind(SyntaxKind.LiteralType), name);
    const key = existing.asKindOrThrow(SyntaxKind.PropertySignature).getNameNode();
    source.insert(key.getStart(), member, literal.getEnd());
    return;
  }
  const inside = object.getFirstChildByKindOrThrow(SyntaxKind.OpenBraceToken).getEnd();
  const content = source.text.slice(inside, object.getEnd() - 1);
  const gap = content.slice(0, content.length - content.trimStart().length);
  if (content.trim()) source.insert(inside, `${gap}${member};`);
  else source.insert(inside, ` ${member} `, object.getEnd() - 1);
}
