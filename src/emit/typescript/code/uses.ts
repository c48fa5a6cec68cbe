import { Node, type SourceFile, SyntaxKind, type VariableStatement } from "ts-morph";
import { capitalize } from "../../../base/casing.js";
import { append } from "../../../base/group-by.js";
import type { FeatureKind } from "../../../extension/feature-kinds.js";
import type { ShownFeature } from "../../feature-examples.js";
import type { Removal } from "../../follow/changes.js";
import { listenerOf, notifierOf } from "../names.js";
import { nameOf } from "./entries.js";
import { resolve } from "./source-edit.js";

/** How code reaches a feature of one kind by its name. */
interface Reach {
  /** The functions and types that take the name as a string. */
  takers: RegExp;
  /** The objects that have a member of that name. */
  holders: RegExp;
}

const ATTACHMENT: Reach = {
  takers: /[mM]eta(?:Of|For)?$/,
  holders: /(?:\bmeta|^EXAMPLES\.\w+Meta)$/,
};

const REACHES: Record<FeatureKind, Reach> = {
  setting: { takers: /Settings$/, holders: /[sS]ettings$|^DECLARATIONS\.\w+$/ },
  method: {
    takers: /\b(?:request|requester|Methods)$/,
    holders: /^(?:extension|EXAMPLES\.methods|createClientExtension\(.*\))$/s,
  },
  notification: {
    takers: /\b(?:notify|notifier|Listener|(?:Client)?Notifications)$/,
    holders: /^EXAMPLES\.\w*[nN]otifications$/,
  },
  meta: ATTACHMENT,
  member: ATTACHMENT,
  error: { takers: /\b(?:extensionError|errorOf|Errors)$/, holders: /^EXAMPLES\.errors$/ },
};

/** How code gives and reads `ToolResultMeta`, which has no name there. */
const IMPLICIT_NAMES = ["onToolResult", "metaOf"];

/** A file without any of these words has no use of it. */
export function wordsOf({ feature, names, definitions, field }: Removal): string[] {
  const words = [...names, ...definitions, ...(field ? [field] : [])];
  if (!feature) return words;
  const { name, isImplicit } = feature;
  return [...words, ...(isImplicit ? IMPLICIT_NAMES : [name, listenerOf(name), notifierOf(name)])];
}

/** The places where code names what is gone, by the forms in which the generated code offers it. */
export function findUses(
  file: SourceFile,
  removals: readonly Removal[],
): Array<{ use: Node; removal: Removal }> {
  const byWord = new Map<string, Removal[]>();
  for (const removal of removals) {
    for (const word of new Set(wordsOf(removal))) append(byWord, word, removal);
  }
  const uses: Array<{ use: Node; removal: Removal }> = [];
  file.forEachDescendant((use, traversal) => {
    if (Node.isImportDeclaration(use)) traversal.skip();
    const isString = Node.isStringLiteral(use);
    if (!isString && !Node.isIdentifier(use)) return;
    const word = isString ? use.getLiteralValue() : use.getText();
    for (const removal of byWord.get(word) ?? []) {
      const { feature, definitions, names, field } = removal;
      // A plain word in a string may be anything.
      const isNamed = isString
        ? word.includes("/") && names.includes(word)
        : definitions.includes(word) && isGenerated(use);
      const isField = word === field && isMemberName(use);
      if (isNamed || isField || (feature && reaches(use, word, feature))) {
        uses.push({ use, removal });
      }
    }
  });
  return uses;
}

function isMemberName(name: Node): boolean {
  const parent = name.getParent();
  if (Node.isPropertyAccessExpression(parent)) return parent.getNameNode() === name;
  const isListed =
    Node.isBindingElement(parent) || Node.isObjectLiteralExpression(parent?.getParent());
  return isListed && parent?.getFirstChild() === name;
}

function isGenerated(name: Node): boolean {
  const [declaration] = name.getSymbol()?.getDeclarations() ?? [];
  return (
    Node.isImportSpecifier(declaration) &&
    declaration.getImportDeclaration().getModuleSpecifierValue().includes("generated/")
  );
}

function reaches(node: Node, word: string, feature: ShownFeature): boolean {
  const { kind, name, sender } = feature;
  if (kind === "notification" && [listenerOf(name), notifierOf(name)].includes(word)) return true;
  if (feature.isImplicit) return reachesToolResultMeta(node, word);
  if (word !== name) return false;
  const { takers, holders } = REACHES[kind];
  const parent = node.getParentOrThrow();
  const otherSide = new RegExp(sender === "client" ? "server" : "client", "i");
  const holds = (holder?: Node) =>
    !(kind === "setting" && otherSide.test(holder?.getText() ?? "")) &&
    [holder, resolve(holder)].some((each) => holders.test(each?.getText() ?? ""));

  if (Node.isPropertyAccessExpression(parent) || Node.isElementAccessExpression(parent)) {
    return parent.getExpression() !== node && holds(parent.getExpression());
  }
  if (Node.isBindingElement(parent)) {
    return holds(
      parent.getParent().getParentIfKind(SyntaxKind.VariableDeclaration)?.getInitializer(),
    );
  }
  if (Node.isLiteralTypeNode(parent)) {
    return takers.test(parent.getParentOrThrow().getFirstChild()?.getText() ?? "");
  }
  if (Node.isCallExpression(parent)) {
    return Node.isStringLiteral(node) && takers.test(parent.getExpression().getText());
  }
  return kind === "setting" && parent.getFirstChild() === node && isDeclared(parent, sender);
}

/** The hook has other work too, and `metaOf` reads other entries by their names. */
function reachesToolResultMeta(name: Node, word: string): boolean {
  const parent = name.getParentOrThrow();
  if (word === "metaOf") {
    const statement = name.getFirstAncestor(Node.isStatement);
    const whole = statement?.getParentIfKind(SyntaxKind.IfStatement) ?? statement;
    const isGuarded = whole?.getText().includes("hasToolResultMeta");
    const call = parent.getParentIfKind(SyntaxKind.CallExpression);
    return !isGuarded && call?.getArguments().length === 1;
  }
  if (word !== "onToolResult") return false;
  const hook = Node.isMethodDeclaration(parent) ? parent : resolve(parent);
  const body = hook?.getFirstChildByKind(SyntaxKind.Block);
  const returns = body?.getDescendantsOfKind(SyntaxKind.ReturnStatement);
  return !returns?.every(
    (each) => (each.getExpression()?.getText() ?? "undefined") === "undefined",
  );
}

/** Whether it is a member of the settings that one side is created with. */
export function isDeclared(member: Node, side: ShownFeature["sender"]): boolean {
  const owner = member.getParentIfKind(SyntaxKind.ObjectLiteralExpression)?.getParent();
  if (Node.isVariableDeclaration(owner)) {
    const type = owner.getTypeNode()?.getText();
    return type === `${capitalize(side)}Settings` || owner.getName() === `${side}Settings`;
  }
  const call = owner?.getParent()?.getParentIfKind(SyntaxKind.CallExpression);
  return (
    nameOf(owner ?? member) === "settings" &&
    call?.getExpression().getText() === `create${capitalize(side)}Extension`
  );
}

/**
 * The statements that only serve a use of a message: the one that sends or receives it, and those
 * that read what that one declares. Undefined if deleting them would take other work along.
 */
export function findServingCode(use: Node, seen = new Set<Node>()): Node[] | undefined {
  const unit = use.getFirstAncestor((node) => isListener(node) || Node.isStatement(node));
  if (!unit || seen.has(unit)) return unit && [];
  seen.add(unit);
  if (isListener(unit)) return [unit];
  const parent = unit.getParent();
  const isOnlyBranch = Node.isIfStatement(parent) && !parent.getElseStatement();
  if (!isOnlyBranch && !Node.isBlock(parent) && !Node.isSourceFile(parent)) return undefined;
  if (Node.isExpressionStatement(unit)) return [isOnlyBranch ? parent : unit];
  if (!Node.isVariableStatement(unit) || unit.hasExportKeyword()) return undefined;
  const [declaration, other] = unit.getDeclarations();
  if (!declaration || other) return undefined;

  const readers = findReaders(unit).map((name) => findServingCode(name, seen));
  return readers.includes(undefined) ? undefined : [unit, ...readers.flatMap((each) => each ?? [])];
}

/** The uses of the variables that a statement declares. */
export function findReaders(statement: VariableStatement): Node[] {
  const names = statement
    .getDeclarations()
    .map((declaration) => declaration.getNameNode())
    .flatMap((bound) => [bound, ...bound.getDescendants()].map((node) => node.getText()));
  return statement
    .getParentOrThrow()
    .getDescendantsOfKind(SyntaxKind.Identifier)
    .filter((name) => names.includes(name.getText()) && !name.getAncestors().includes(statement))
    .filter((name) => declarationOf(name)?.getAncestors().includes(statement));
}

function declarationOf(name: Node): Node | undefined {
  const parent = name.getParent();
  const isShorthand = Node.isShorthandPropertyAssignment(parent);
  return (isShorthand ? parent.getValueSymbol() : name.getSymbol())?.getDeclarations()[0];
}

function isListener(node: Node): boolean {
  return Node.isPropertyAssignment(node) && /^on[A-Z]/.test(node.getName());
}
