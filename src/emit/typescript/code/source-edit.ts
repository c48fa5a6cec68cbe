import {
  type CallExpression,
  type InterfaceDeclaration,
  Node,
  type ObjectLiteralExpression,
  Project,
  type SourceFile,
  SyntaxKind,
  type TypeLiteralNode,
} from "ts-morph";
import type { Edits } from "../../../base/edits.js";
import { indentationAt, indentLike, withLineBreaksOf } from "../../../base/line-breaks.js";
import { applyTextEdits, type TextEdit } from "../../../base/text-edits.js";

/** The code is not in a shape that can be edited safely. The message says what was looked for. */
export class Unrecognised extends Error {}

export function recognise<Found>(found: Found | undefined | false, problem: string): Found {
  if (!found) throw new Unrecognised(problem);
  return found;
}

export function ifRecognised<Found>(find: () => Found): Found | undefined {
  try {
    return find();
  } catch (error) {
    if (error instanceof Unrecognised) return undefined;
    throw error;
  }
}

type Change = (source: SourceEdit) => void;

/** Makes the change, or leaves the file as it is and gives the reason. */
export function tryEdit(edits: Edits, path: string, change: Change): string | undefined {
  return tryEdits(edits, path, [change])[0];
}

/** The same for each change in turn. Those that only lengthen a list share one parse of the file. */
export function tryEdits(
  edits: Edits,
  path: string,
  changes: readonly Change[],
): Array<string | undefined> {
  const text = edits.readIfPresent(path);
  if (text === undefined) return changes.map(() => "it does not exist");
  let source: SourceEdit | undefined;
  const problems = changes.map((change) => {
    try {
      if (source?.tryAlso(change)) return undefined;
      source = new SourceEdit(source?.result() ?? text);
      source.apply(change);
      return undefined;
    } catch (error) {
      if (error instanceof Unrecognised) return error.message;
      throw error;
    }
  });
  if (source && problems.includes(undefined)) edits.write(path, source.result());
  return problems;
}

/**
 * Finds places with ts-morph and only ever inserts text there. Its own manipulations reprint the
 * nodes around an edit, which would change the author's formatting.
 */
export class SourceEdit {
  readonly file: SourceFile;
  readonly #insertions: Array<TextEdit & { goesFirst?: boolean }> = [];
  /** The names under which insertions have done nothing but lengthen each list. */
  readonly #appended = new Map<Node, Set<string>>();
  #appendCount = 0;

  constructor(readonly text: string) {
    const project = new Project({ useInMemoryFileSystem: true, skipLoadingLibFiles: true });
    this.file = project.createSourceFile("source.ts", text);
    const [error] = project.getProgram().getSyntacticDiagnostics(this.file);
    recognise(!error, `it has a syntax error on line ${error?.getLineNumber()}`);
  }

  /** Makes all of the change or, if it throws, none. */
  apply(change: Change): void {
    const [insertions, appends] = [this.#insertions.length, this.#appendCount];
    try {
      change(this);
    } catch (error) {
      this.#insertions.length = insertions;
      this.#appendCount = appends;
      throw error;
    }
  }

  /** Makes a further change, unless it may come out otherwise in the text that has those so far. */
  tryAlso(change: Change): boolean {
    const onlyAppends = () => this.#insertions.length === this.#appendCount;
    if (!onlyAppends()) return false;
    try {
      this.apply(() => {
        change(this);
        recognise(onlyAppends(), "it needs the changes before it");
      });
      return true;
    } catch (error) {
      if (error instanceof Unrecognised) return false;
      throw error;
    }
  }

  /** The only call of the function, under the name that it is imported by. */
  findCall(name: string): CallExpression {
    const imported = this.file
      .getDescendantsOfKind(SyntaxKind.ImportSpecifier)
      .find((specifier) => specifier.getName() === name);
    const localName = imported?.getAliasNode()?.getText() ?? name;
    const calls = this.file
      .getDescendantsOfKind(SyntaxKind.CallExpression)
      .filter((call) => call.getExpression().getText() === localName);
    return recognise(calls.length === 1 && calls[0], `it does not call ${name}() exactly once`);
  }

  /** Up to `end`, the text takes the place of white space. */
  insert(offset: number, text: string, end = offset): void {
    this.#insertions.push({ start: offset, end, text });
  }

  /** Puts a snippet on lines of its own, before the node and its comments. */
  insertBefore(node: Node, snippet: string): void {
    const start = node.getLeadingCommentRanges()[0]?.getPos() ?? node.getStart();
    const margin = indentationAt(this.text, start);
    this.#prepend(start, `${this.#lines(margin, snippet).trimStart()}${this.#break()}${margin}`);
  }

  /**
   * Puts a snippet after everything else between the braces of `container`. One with a `name`
   * has no bearing on other changes, except that the name is taken.
   */
  appendInside(container: Node, last: Node | undefined, snippet: string, name?: string): void {
    const close = container.getEnd() - 1;
    const end = this.text.slice(0, close).trimEnd().length;
    const outer = indentationAt(this.text, container.getStart());
    const lines =
      last?.isFirstNodeOnLine() === true
        ? this.#lines(indentationAt(this.text, last.getStart()), snippet)
        : this.#lines(outer, snippet.replace(/^(?=.)/gm, "  "));
    if (!this.text.slice(end, close).includes("\n")) {
      this.insert(end, this.#break() + lines + this.#break() + outer, close);
      return;
    }
    this.insert(end, this.#break() + lines);
    const names = this.#appended.get(container) ?? new Set();
    if (name === undefined || names.has(name) || !last?.isFirstNodeOnLine()) return;
    this.#appended.set(container, names.add(name));
    this.#appendCount++;
  }

  /** `snippet` has no comma at its end. A blank line sets it apart where its neighbours have one. */
  appendProperty(object: ObjectLiteralExpression, snippet: string, name?: string): void {
    const last = object.getProperties().at(-1);
    const needsComma = last && !object.compilerNode.properties.hasTrailingComma;
    if (needsComma) this.insert(last.getEnd(), ",");
    const spaced = last && /\n\s*\n/.test(this.text.slice(last.getPos(), last.getStart()));
    // A comment at the end would come to stand above this property, and decide on the next one's gap.
    const endsPlainly = last && /^,\s*\}$/.test(this.text.slice(last.getEnd(), object.getEnd()));
    const entry = `${spaced ? "\n" : ""}${snippet}${needsComma ? "" : ","}`;
    this.appendInside(object, last, entry, endsPlainly ? name : undefined);
  }

  /** Puts a snippet on the next lines. False unless the property has its lines and a comma to itself. */
  insertAfterProperty(property: Node, snippet: string): boolean {
    const [rest] =
      /^[ \t]*,[ \t]*(?:\/\/.*)?(?=\r?\n)/.exec(this.text.slice(property.getEnd())) ?? [];
    if (rest === undefined || !property.isFirstNodeOnLine()) return false;
    const lines = this.#lines(indentationAt(this.text, property.getStart()), snippet);
    this.insert(property.getEnd() + rest.length, this.#break() + lines);
    return true;
  }

  /** First, so that a spread can override it. An object on one line stays on it. */
  prependProperty(object: ObjectLiteralExpression, snippet: string): void {
    const [first] = object.getProperties();
    const inline = this.#lines("", snippet).replace(/,\s*\n\s*(?=[\]}])|\s*\n\s*/g, " ");
    if (first?.isFirstNodeOnLine()) this.insertBefore(first, `${snippet},`);
    else if (first) this.#prepend(first.getStart(), `${inline}, `);
    else if (snippet.includes("\n")) this.appendProperty(object, snippet);
    else this.insert(object.getStart() + 1, ` ${inline} `);
  }

  appendMember(type: InterfaceDeclaration | TypeLiteralNode, snippet: string, name: string): void {
    this.appendInside(type, type.getMembers().at(-1), snippet, name);
  }

  /** Makes an export of a generated module available. */
  importName(name: string, specifier: string, kind: "type" | "value"): void {
    const imports = this.file.getImportDeclarations();
    const bound = [
      ...this.file.getTypeAliases(),
      ...this.file.getInterfaces(),
      ...this.file.getVariableDeclarations(),
      ...imports.flatMap((declaration) => declaration.getNamedImports()),
    ].find((node) => node.getSymbol()?.getName() === name);
    const fromModule = imports.filter(
      (declaration) => declaration.getModuleSpecifierValue() === specifier,
    );
    if (bound) {
      recognise(
        fromModule.some((declaration) => bound.getAncestors().includes(declaration)),
        `it has a ${kind} of its own named ${name}`,
      );
      return;
    }
    const declaration = fromModule.find(
      (candidate) =>
        candidate.getNamedImports().length > 0 && (kind === "type" || !candidate.isTypeOnly()),
    );
    const named = declaration?.getNamedImports() ?? [];
    const neighbour = named.find((other) => other.getName().toLowerCase() > name.toLowerCase());
    const anchor = neighbour ?? named.at(-1);
    if (!declaration || !anchor) {
      const next = imports.find(
        (other) => other.isModuleSpecifierRelative() && other.getModuleSpecifierValue() > specifier,
      );
      const line = `import ${kind === "type" ? "type " : ""}{ ${name} } from "${specifier}";`;
      const start = (next ?? imports.at(-1))?.getStart() ?? 0;
      // A comment above the first import is about the file, and stays on top.
      this.insert(start, this.#lines("", line) + this.#break());
      return;
    }
    const entry = declaration.isTypeOnly() || kind === "value" ? name : `type ${name}`;
    const gap = anchor.isFirstNodeOnLine()
      ? this.#break() + indentationAt(this.text, anchor.getStart())
      : " ";
    if (neighbour) this.insert(anchor.getStart(), `${entry},${gap}`);
    else this.insert(anchor.getEnd(), `,${gap}${entry}`);
  }

  result(): string {
    const firsts = this.#insertions.filter(({ goesFirst }) => goesFirst);
    const others = this.#insertions.filter(({ goesFirst }) => !goesFirst);
    return applyTextEdits(this.text, [...firsts.reverse(), ...others]);
  }

  /** Before what earlier changes have put there, so it too does nothing but lengthen a list. */
  #prepend(offset: number, text: string): void {
    this.#insertions.push({ start: offset, end: offset, text, goesFirst: true });
    this.#appendCount++;
  }

  /** In the file's own indentation, quotes and use of semicolons. */
  #lines(margin: string, snippet: string): string {
    const [model] = this.file.getImportDeclarations();
    const styled = snippet.replace(/^(?! *[/*]).*$/gm, (line) => {
      const quoted = model?.getText().includes("'")
        ? line.replace(/"(?:[^"\\]|\\.)*"/g, (text) =>
            text.includes("'") ? text : `'${text.slice(1, -1)}'`,
          )
        : line;
      return model && !model.getText().endsWith(";") ? quoted.replace(/;$/, "") : quoted;
    });
    return indentLike(this.text, margin, styled);
  }

  #break(): string {
    return withLineBreaksOf(this.text, "\n");
  }
}

/** What an expression stands for, seen through parentheses, `satisfies` and the file's own names. */
export function resolve(node: Node | undefined, seen = new Set<Node>()): Node | undefined {
  if (!node || seen.has(node)) return undefined;
  seen.add(node);
  if (Node.isParenthesizedExpression(node) || Node.isSatisfiesExpression(node)) {
    return resolve(node.getExpression(), seen);
  }
  if (Node.isPropertyAssignment(node) || Node.isVariableDeclaration(node)) {
    return resolve(node.getInitializer(), seen);
  }
  if (Node.isShorthandPropertyAssignment(node)) {
    return resolve(node.getValueSymbol()?.getDeclarations()[0], seen);
  }
  return Node.isIdentifier(node) ? resolve(node.getSymbol()?.getDeclarations()[0], seen) : node;
}

export function resolveObject(node: Node | undefined): ObjectLiteralExpression | undefined {
  return resolve(node)?.asKind(SyntaxKind.ObjectLiteralExpression);
}

/** A member of an object or type by its name, quoted or not. */
export function findMember(members: Node[], name: string): Node | undefined {
  return members.find(
    (member) => Node.hasName(member) && member.getName().replace(/^["']|["']$/g, "") === name,
  );
}
