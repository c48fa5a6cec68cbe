import { createRequire } from "node:module";
import { join } from "node:path";
import type { ts } from "ts-morph";
import { digestOf } from "../../../base/digest.js";
import { packageRoot } from "../../../base/package-info.js";

// These checksums are stored in users' projects. What changes one makes a formatted file look edited.

type Compiler = typeof ts;
type ParsedFile = ts.SourceFile & { parseDiagnostics: unknown[] };
type Tree = string | Tree[];

/**
 * A checksum of a module's syntax tree and comments, which no formatter changes. It leaves out
 * layout, separators, grouping parentheses, the spelling of literals, and the order of imports.
 * A module with a syntax error has none, since its tree would leave out what the parser skipped.
 */
export function syntaxChecksumOf(code: string): string | undefined {
  // It takes half a second to load, so callers come here only if the bytes prove nothing.
  const compiler: Compiler = createRequire(join(packageRoot, "package.json"))("ts-morph").ts;
  // In parentheses, the object of a tsconfig file is an expression.
  const text = /^\s*\{/.test(code) ? `(${code})` : code;
  const file = compiler.createSourceFile("module.ts", text, compiler.ScriptTarget.Latest, true);
  if ((file as ParsedFile).parseDiagnostics.length > 0) return undefined;
  const links: string[] = [];
  const body: Tree[] = [];
  for (const statement of file.statements) {
    const own = linksOf(compiler, statement);
    if (own) links.push(...own);
    else body.push(...treesOf(compiler, statement));
  }
  return digestOf(JSON.stringify([links.sort(), body, commentsOf(compiler, file)]));
}

/** For a module without imports. Formatting it keeps its letters, which are quick to compare. */
export function differsInFormatAlone(text: string, other: string): boolean {
  const lettersOf = (code: string) => code.replace(/\P{L}+/gu, "");
  if (lettersOf(text) !== lettersOf(other)) return false;
  const checksum = syntaxChecksumOf(text);
  return checksum !== undefined && checksum === syntaxChecksumOf(other);
}

/** Each name that a statement imports or re-exports, since formatters sort and merge these. */
function linksOf(compiler: Compiler, node: ts.Node): string[] | undefined {
  if (!compiler.isImportDeclaration(node) && !compiler.isExportDeclaration(node)) return undefined;
  const isImport = compiler.isImportDeclaration(node);
  const named = isImport ? node.importClause?.namedBindings : node.exportClause;
  const source = [node.moduleSpecifier, node.attributes].map((part) =>
    part ? treesOf(compiler, part) : [],
  );
  const link = (...name: unknown[]) => JSON.stringify([isImport, source, ...name]);
  const isList = named && (compiler.isNamedImports(named) || compiler.isNamedExports(named));
  if (!isList || named.elements.length === 0 || (isImport && node.importClause?.name)) {
    return [link(treesOf(compiler, node))];
  }
  return named.elements.map((element) =>
    link(
      compiler.isTypeOnlyImportOrExportDeclaration(element),
      (element.propertyName ?? element.name).text,
      element.name.text,
    ),
  );
}

function treesOf(compiler: Compiler, node: ts.Node): Tree[] {
  if (compiler.isJSDoc(node) || compiler.isEmptyStatement(node)) return [];
  if (compiler.isParenthesizedExpression(node)) return treesOf(compiler, node.expression);
  if (compiler.isParenthesizedTypeNode(node)) return treesOf(compiler, node.type);
  if (compiler.isUnionTypeNode(node) || compiler.isIntersectionTypeNode(node)) {
    // A line may start with the operator, also before the first member.
    const members = node.types.flatMap((member) => treesOf(compiler, member));
    const operator = compiler.isUnionTypeNode(node) ? "|" : "&";
    return members.length === 1 ? members : [[operator, ...members]];
  }
  if (compiler.isStringLiteral(node) || compiler.isNumericLiteral(node)) {
    const isKey = "name" in node.parent && node.parent.name === node;
    return [isKey || compiler.isNumericLiteral(node) ? node.text : JSON.stringify(node.text)];
  }
  if (compiler.isToken(node)) {
    return isOptional(compiler, node) ? [] : [node.getText().replaceAll("\r\n", "\n")];
  }
  const children = node.getChildren().flatMap((child) => treesOf(compiler, child));
  if (node.kind === compiler.SyntaxKind.SyntaxList) return children;
  // Only here do parentheses matter without changing the tree: `(a?.b).c` can throw.
  return [compiler.isOptionalChain(node) ? ["?.", ...children] : children];
}

/** Whether the tree says the same without this token. */
function isOptional(compiler: Compiler, { kind, parent }: ts.Node): boolean {
  const { SyntaxKind } = compiler;
  switch (kind) {
    case SyntaxKind.CommaToken:
      return !compiler.isBinaryExpression(parent);
    case SyntaxKind.SemicolonToken:
      return !compiler.isForStatement(parent);
    case SyntaxKind.OpenParenToken:
    case SyntaxKind.CloseParenToken:
      return compiler.isArrowFunction(parent) || compiler.isNewExpression(parent);
    default:
      return false;
  }
}

/** The words of each comment. Between two tokens there is nothing but space and comments. */
function commentsOf(compiler: Compiler, node: ts.Node): string[] {
  if (compiler.isJSDoc(node)) return [];
  if (!compiler.isToken(node)) {
    return node.getChildren().flatMap((child) => commentsOf(compiler, child));
  }
  return node.getFullText().slice(0, node.getLeadingTriviaWidth()).match(/\S+/g) ?? [];
}
