import { type CallExpression, Node, type ObjectLiteralExpression, SyntaxKind } from "ts-morph";
import { propertyKey } from "../types/print-type.js";
import { findMember, recognise, resolve, resolveObject, type SourceEdit } from "./source-edit.js";

/** Finds and edits the parts of a call of defineServerExtension() or defineClientExtension(). */

/** What a definition declares, then what it answers, then what it adds to core messages. */
const ORDER = [
  "settings",
  "settingsFor",
  "addons",
  "mandatory",
  "methods",
  "notifications",
  "requestMeta",
  "resultMeta",
  "objectMeta",
];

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
    addInOrder(source, definition, name, `${name}: {\n${entry.replace(/^/gm, "  ")},\n}`);
    return;
  }
  const table = findTable(call, name, key);
  source.appendProperty(table, snippet(table.getAncestors().includes(call)), key);
}

/** A table goes after those that precede it in `ORDER`, whichever was added first. */
function addInOrder(
  source: SourceEdit,
  definition: ObjectLiteralExpression,
  name: string,
  table: string,
): void {
  const members = definition.getProperties();
  const earlier = ORDER.slice(0, ORDER.indexOf(name)).map((each) => findMember(members, each));
  const previous = members.findLast((member) => earlier.includes(member));
  if (!previous || !source.insertAfterProperty(previous, `\n${table},`)) {
    source.appendProperty(definition, table);
  }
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

/** Puts a comment above the member `name`, or else after the definition's members. */
export function addComment(
  source: SourceEdit,
  call: CallExpression,
  comment: string,
  name?: string,
): void {
  const member = name && findMember(membersOf(call), name);
  const definition = resolveObject(call.getArguments()[0]);
  const last = definition?.getProperties().at(-1);
  if (member) source.insertBefore(member, comment);
  else if (definition && last?.isFirstNodeOnLine()) {
    source.appendInside(definition, last, `\n${comment}`, comment);
  }
  // Inside the statement, a line break could end a `return`.
  else source.insertBefore(call.getFirstAncestorOrThrow(Node.isStatement), comment);
}

/** Gives a required setting to what the definition declares unless it is given other settings. */
export function addDefaultSetting(
  source: SourceEdit,
  call: CallExpression,
  key: string,
  value: string,
): void {
  if (hasOption(call, "settings")) addSettingTo(source, findOption(call, "settings"), key, value);
  else addToTable(source, call, "settings", key, () => printSetting(key, value));
}

/** `settings` is an object literal, or falls back to one with `??`. One that has the key stays. */
export function addSettingTo(
  source: SourceEdit,
  settings: Node | undefined,
  key: string,
  value: string,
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

/** The object literals that spread no others, and are `settings` of `create` or a variable of `type`. */
export function findWrittenSettings({ file }: SourceEdit, create: string, type: string): Node[] {
  const declared = file
    .getVariableDeclarations()
    .filter((variable) => variable.getTypeNode()?.getText() === type)
    .flatMap((variable) => variable.getInitializerIfKind(SyntaxKind.ObjectLiteralExpression) ?? []);
  return file
    .getDescendantsOfKind(SyntaxKind.CallExpression)
    .filter((call) => call.getExpression().getText() === create)
    .flatMap((call) => {
      const member = findMember(membersOf(call), "settings")?.asKind(SyntaxKind.PropertyAssignment);
      return member?.getInitializerIfKind(SyntaxKind.ObjectLiteralExpression) ?? [];
    })
    .concat(declared)
    .filter((settings) => !settings.getProperties().some(Node.isSpreadAssignment));
}

export function printSetting(key: string, value: string): string {
  return `${propertyKey(key)}: ${value}`;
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
