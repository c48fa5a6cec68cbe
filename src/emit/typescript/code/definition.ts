import { type CallExpression, Node, type ObjectLiteralExpression, SyntaxKind } from "ts-morph";
import type { JsonValue } from "../../../base/json.js";
import { propertyKey } from "../types/print-type.js";
import { printValue } from "../types/print-value.js";
import { findMember, recognise, resolve, resolveObject, type SourceEdit } from "./source-edit.js";

/** Finds and edits the parts of a call of defineServerExtension() or defineClientExtension(). */

/** Adds to the table `name`, or starts it. `snippet` is told whether the call gives it its types. */
export function addToTable(
  source: SourceEdit,
  call: CallExpression,
  name: string,
  key: string,
  snippet: (isTyped: boolean) => string,
): void {
  if (!hasOption(call, name)) {
    const definition = findDefinition(call, name);
    const entry = snippet(definition.getAncestors().includes(call));
    source.appendProperty(definition, `${name}: {\n${entry.replace(/^/gm, "  ")},\n}`);
    return;
  }
  const table = findTable(call, name, key);
  source.appendProperty(table, snippet(table.getAncestors().includes(call)));
}

/** Gives the definition a member that it does not have. */
export function addOption(
  source: SourceEdit,
  call: CallExpression,
  name: string,
  value: string,
): void {
  recognise(!hasOption(call, name), `it has \`${name}\` already`);
  source.appendProperty(findDefinition(call, name), `${name}: ${value}`);
}

/** Puts a comment above the first of `names` that the definition has, or else above the call. */
export function addComment(
  source: SourceEdit,
  call: CallExpression,
  names: string[],
  comment: string,
): void {
  const member = names.map((name) => findMember(membersOf(call), name)).find(Boolean);
  // Inside the statement, a line break could end a `return`.
  source.insertBefore(member ?? call.getFirstAncestorOrThrow(Node.isStatement), comment);
}

/** Gives a required setting to what the definition declares unless it is given other settings. */
export function addDefaultSetting(
  source: SourceEdit,
  call: CallExpression,
  key: string,
  value: JsonValue,
): void {
  if (hasOption(call, "settings")) addSettingTo(source, findOption(call, "settings"), key, value);
  else addToTable(source, call, "settings", key, () => printSetting(key, value));
}

/** `settings` is an object literal, or falls back to one with `??`. One that has the key stays. */
export function addSettingTo(
  source: SourceEdit,
  settings: Node | undefined,
  key: string,
  value: JsonValue,
): void {
  const given = resolve(settings);
  const hasFallback = Node.isBinaryExpression(given) && given.getOperatorToken().getText() === "??";
  const object = recognise(
    resolveObject(hasFallback ? given.getRight() : given),
    "the settings are not an object literal in this file",
  );
  if (findMember(object.getProperties(), key)) return;
  source.prependProperty(object, printSetting(key, value));
}

/** The `settings` in calls of `create` that are object literals, and spread no others. */
export function findWrittenSettings({ file }: SourceEdit, create: string): Node[] {
  return file
    .getDescendantsOfKind(SyntaxKind.CallExpression)
    .filter((call) => call.getExpression().getText() === create)
    .flatMap((call) => {
      const member = findMember(membersOf(call), "settings")?.asKind(SyntaxKind.PropertyAssignment);
      return member?.getInitializerIfKind(SyntaxKind.ObjectLiteralExpression) ?? [];
    })
    .filter((settings) => !settings.getProperties().some(Node.isSpreadAssignment));
}

export function printSetting(key: string, value: JsonValue): string {
  return `${propertyKey(key)}: ${printValue(value, 50)}`;
}

function membersOf(call: CallExpression): Node[] {
  return resolveObject(call.getArguments()[0])?.getProperties() ?? [];
}

function hasOption(call: CallExpression, name: string): boolean {
  return findMember(membersOf(call), name) !== undefined;
}

/** The object to which the missing member `name` can be added. */
function findDefinition(call: CallExpression, name: string): ObjectLiteralExpression {
  const definition = resolveObject(call.getArguments()[0]);
  return recognise(
    !definition?.getProperties().some(Node.isSpreadAssignment) && definition,
    `\`${name}\` may come from outside the definition's object literal`,
  );
}

function findOption(call: CallExpression, name: string): Node | undefined {
  return resolve(findMember(membersOf(call), name));
}

function findTable(call: CallExpression, name: string, newKey: string): ObjectLiteralExpression {
  const table = recognise(
    resolveObject(findOption(call, name)),
    `\`${name}\` is not an object literal in this file`,
  );
  recognise(!findMember(table.getProperties(), newKey), `\`${name}\` already has \`${newKey}\``);
  return table;
}

/** The object that the author's function gives its callers. */
export function findClientObject(
  source: SourceEdit,
  link: string,
  newKey: string,
): ObjectLiteralExpression {
  const spreads = source.file
    .getDescendantsOfKind(SyntaxKind.SpreadAssignment)
    .filter((spread) => spread.getExpression().getText() === `${link}.extension`);
  const spread = recognise(
    spreads.length === 1 && spreads[0],
    `it does not spread ${link}.extension into exactly one object`,
  );
  const object = spread.getParentIfKindOrThrow(SyntaxKind.ObjectLiteralExpression);
  recognise(!findMember(object.getProperties(), newKey), `the client already has \`${newKey}\``);

  const holder = object.getParent();
  const isInferred = Node.isVariableDeclaration(holder)
    ? !holder.getTypeNode()
    : Node.isReturnStatement(holder);
  recognise(
    isInferred && !object.getFirstAncestor(isFunction)?.getReturnTypeNode(),
    "the client object has a stated type, which would need the new member too",
  );
  return object;
}

/** The first parameter of the function around `node`, and the declaration of its type. */
export function findOptions(node: Node) {
  const problem = "the function around `notifications` takes no options whose type is in this file";
  const parameter = node.getFirstAncestor(isFunction)?.getParameters()[0];
  const name = recognise(parameter?.getNameNode().asKind(SyntaxKind.Identifier), problem).getText();
  const stated = parameter?.getTypeNode();
  const declared = Node.isTypeReference(stated)
    ? stated.getTypeName().getSymbol()?.getDeclarations()[0]
    : stated;
  const type = Node.isTypeAliasDeclaration(declared) ? declared.getTypeNode() : declared;
  return {
    name: parameter?.hasQuestionToken() ? `${name}?` : name,
    type: recognise(
      (Node.isInterfaceDeclaration(type) || Node.isTypeLiteral(type)) && type,
      problem,
    ),
  };
}

function isFunction(node: Node) {
  return (
    Node.isFunctionDeclaration(node) ||
    Node.isFunctionExpression(node) ||
    Node.isArrowFunction(node) ||
    Node.isMethodDeclaration(node)
  );
}
